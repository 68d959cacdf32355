#include "sources/iceberg/write/write_errors.h"

#include <fmt/format.h>

#include "types/quoting.h"

namespace cerium::errors {

Error invalidIcebergProperty(std::string_view key, std::string_view value,
                             std::string_view expected) {
  return {ErrorKind::kIllegalArgument, "ICEBERG_INVALID_PROPERTY",
          fmt::format("{} cannot be {}. It takes {}.", key, quoteString(value), expected)};
}

Error invalidIcebergSchemaChange(std::string_view column, std::string_view reason) {
  return {ErrorKind::kExecution, "_LEGACY_ERROR_TEMP_2045",
          fmt::format("Unsupported table change to the column {}: {}.", quoteIdentifier(column),
                      reason)};
}

Error invalidIcebergPartitionField(std::string_view field, std::string_view reason) {
  return {ErrorKind::kIllegalArgument, "ICEBERG_INVALID_PARTITION_FIELD",
          fmt::format("Invalid partition field {}: {}.", field, reason)};
}

Error unsupportedByIceberg(std::string_view feature) {
  return {ErrorKind::kUnsupportedOperation, "ICEBERG_UNSUPPORTED_OPERATION",
          fmt::format("Iceberg does not support {}.", feature)};
}

Error readOnlyIcebergTable(std::string_view table, std::string_view reason) {
  return {ErrorKind::kUnsupportedOperation, "ICEBERG_READ_ONLY_TABLE",
          fmt::format("Cannot modify {}: {}.", table, reason)};
}

Error cannotDeletePartOfFile(std::string_view path) {
  return {ErrorKind::kExecution, "ICEBERG_PARTIAL_OVERWRITE",
          fmt::format("Cannot delete file where some, but not all, rows match filter: {}. An "
                      "overwrite replaces whole files, and DELETE removes rows.",
                      path)};
}

}  // namespace cerium::errors
