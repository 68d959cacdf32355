#pragma once

#include "base/sql_conf.h"
#include "sources/file_listing.h"
#include "sources/source_options.h"

namespace cerium {

/// The options `modifiedBefore` and `modifiedAfter`.
class ModifiedTimeFilter {
 public:
  ModifiedTimeFilter(const SourceOptions& options, const SqlConf& conf);

  bool passes(int64_t modifiedMillis) const;
  /// The local tree with only the files that pass.
  FolderTreePtr apply(FolderTreePtr tree) const;

 private:
  /// In microseconds. A file that is just as old passes neither.
  std::optional<int64_t> before_;
  std::optional<int64_t> after_;
};

}  // namespace cerium
