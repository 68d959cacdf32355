#pragma once

#include <mutex>

#include "sources/delta/partition_values.h"
#include "sources/table/file_filter.h"

namespace cerium::delta {

/// Chooses among files by their partitions and their statistics, which it parses when a filter
/// first needs them, and keeps. Any thread may use it.
class DeltaFileIndex {
 public:
  DeltaFileIndex(TableDefinitionPtr table, AddFiles files);

  const AddFiles& files() const { return files_; }

  /// The files that may have rows for the filter.
  AddFiles matchingFiles(FileFilter filter, const SqlConf& conf) const;

 private:
  using Ranges = std::vector<std::optional<ValueRange>>;

  const std::vector<PartitionValues::Constants>& partitions(const SqlConf& conf) const;

  TableDefinitionPtr table_;
  AddFiles files_;
  mutable std::mutex mutex_;
  // Each has an entry for each file.
  /// By the session's time zone.
  mutable std::map<std::string, std::vector<PartitionValues::Constants>> partitions_;
  mutable std::map<NameParts, Ranges> ranges_;
};

}  // namespace cerium::delta
