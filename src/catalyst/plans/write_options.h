#pragma once

#include "base/sql_conf.h"
#include "catalyst/catalog/catalog_table.h"

namespace cerium {

/// What a write tells its table beside the rows. See WriteInfo.
struct WriteOptions {
  /// The keys may be in any case.
  Properties options;
  Properties parameters;

  std::optional<std::string> get(std::string_view key) const;
  /// Raises unless it is `true` or `false`.
  std::optional<bool> getBoolean(std::string_view key) const;
  void erase(std::string_view key);

  bool operator==(const WriteOptions&) const = default;
  uint64_t hash() const { return options.size(); }
};

/// By the option `partitionOverwriteMode`, or else by the setting.
bool overwritesDynamically(const WriteOptions& options, const SqlConf& conf);

}  // namespace cerium
