#pragma once

// The settings that shape new tables.

#include <array>

#include "base/sql_conf.h"

namespace cerium {

inline constexpr ConfEntry<std::string> kDefaultDataSource{"spark.sql.sources.default"};
inline constexpr ConfEntry<int64_t> kMaxBuckets{"spark.sql.sources.bucketing.maxBuckets"};
inline constexpr ConfEntry<bool> kCreateHiveTableByDefault{
    "spark.sql.legacy.createHiveTableByDefault"};

/// These name parts of a table's definition. Only `writeTo` can give them as properties.
inline constexpr std::array kReservedTableProperties = {
    "collation", "comment", "external", "is_managed_location", "location", "owner", "provider"};

}  // namespace cerium
