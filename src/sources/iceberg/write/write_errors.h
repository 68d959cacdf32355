#pragma once

// Why an Iceberg table cannot be defined, changed or written as a statement asks.

#include <string_view>

#include "base/error.h"

namespace cerium::errors {

// Each `reason` is a clause.

Error invalidIcebergProperty(std::string_view key, std::string_view value,
                             std::string_view expected);
Error invalidIcebergSchemaChange(std::string_view column, std::string_view reason);
Error invalidIcebergPartitionField(std::string_view field, std::string_view reason);
/// Iceberg has no such thing, in Spark either.
Error unsupportedByIceberg(std::string_view feature);
Error readOnlyIcebergTable(std::string_view table, std::string_view reason);
Error cannotDeletePartOfFile(std::string_view path);

}  // namespace cerium::errors
