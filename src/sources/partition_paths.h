#pragma once

// Hive's layout, in which a folder named `column=value` holds the rows that have that value.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "types/value.h"

namespace cerium {

/// Stands for NULL and for the empty string.
inline constexpr std::string_view kDefaultPartitionName = "__HIVE_DEFAULT_PARTITION__";

/// Appends `/column=value` to a relative path, with Spark's escapes. `value` is empty for NULL.
void appendPartitionName(std::string& path, std::string_view column, std::string_view value);

/// What a folder's name says, without its escapes.
struct PartitionName {
  std::string column;
  /// Nothing for NULL.
  std::optional<std::string> value;
};

/// Nothing unless the name has the form `column=value`.
std::optional<PartitionName> parsePartitionName(std::string_view name);

/// The relative path of a partition's folder. `values` are those of the first columns.
std::string partitionPath(std::span<const StructField> columns, std::span<const Value> values,
                          const std::string& timeZone);

/// The narrowest of the types that Spark infers which fits all the values.
DataType inferPartitionType(std::span<const std::optional<std::string>> values);

/// Raises for a text that is not a value of the column's type.
std::vector<Value> parsePartitionValues(const StructField& column,
                                        std::span<const std::optional<std::string>> texts,
                                        const std::string& timeZone);

}  // namespace cerium
