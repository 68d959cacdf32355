#include "catalyst/analysis/insert_errors.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "types/quoting.h"

namespace cerium::errors {

Error insertColumnCountMismatch(std::string_view table, size_t expected, size_t given) {
  return {ErrorKind::kAnalysis,
          given > expected ? "INSERT_COLUMN_ARITY_MISMATCH.TOO_MANY_DATA_COLUMNS"
                           : "INSERT_COLUMN_ARITY_MISMATCH.NOT_ENOUGH_DATA_COLUMNS",
          fmt::format("The INSERT into {} needs {} columns, and its query gives {}.", table,
                      expected, given)};
}

Error insertPartitionColumnCountMismatch(std::string_view table, size_t expected, size_t given) {
  return {ErrorKind::kAnalysis, "INSERT_PARTITION_COLUMN_ARITY_MISMATCH",
          fmt::format("The INSERT into {} needs {} columns beside those that PARTITION sets, and "
                      "its query gives {}.",
                      table, expected, given)};
}

Error staticPartitionInColumnList(std::string_view column) {
  return {ErrorKind::kAnalysis, "INSERT_PARTITION_COLUMN_ARITY_MISMATCH",
          fmt::format("The column {} gets a value both from PARTITION and from the query.",
                      quoteIdentifier(column))};
}

Error partitionClauseMismatch(const CatalogTable& table) {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1169",
          fmt::format("PARTITION must name all the partition columns of {}: {}.",
                      table.identifier.quoted(), fmt::join(table.partitionColumnNames, ", "))};
}

Error staticPartitionAfterDynamic(const CatalogTable& table) {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1147",
          fmt::format(
              "Of the partition columns {}, those that PARTITION gives a value must come first.",
              fmt::join(table.partitionColumnNames, ", "))};
}

Error overwriteOfInput(const TableIdentifier& table) {
  return {ErrorKind::kAnalysis, "UNSUPPORTED_OVERWRITE.TABLE",
          fmt::format("The statement would overwrite the table {}, which it also reads.",
                      table.quoted())};
}

Error misplacedDefault() {
  return {ErrorKind::kAnalysis, "DEFAULT_PLACEMENT_INVALID",
          "DEFAULT must stand alone, and not within an expression."};
}

Error unsafeAssignment(std::string_view table, std::string_view path, const DataType& from,
                       const DataType& to) {
  return {ErrorKind::kAnalysis, "INCOMPATIBLE_DATA_FOR_TABLE.CANNOT_SAFELY_CAST",
          fmt::format("The column {} of {} has type {}, and takes a {} only through a CAST.", path,
                      table, quoteType(to), quoteType(from))};
}

Error ambiguousInputColumn(std::string_view table, std::string_view path) {
  return {ErrorKind::kAnalysis, "INCOMPATIBLE_DATA_FOR_TABLE.AMBIGUOUS_COLUMN_NAME",
          fmt::format("The query gives the column {} of {} twice.", path, table)};
}

Error extraInputColumn(std::string_view table, std::string_view column) {
  return {ErrorKind::kAnalysis, "INCOMPATIBLE_DATA_FOR_TABLE.EXTRA_COLUMNS",
          fmt::format("The query gives a column {}, which {} does not have.",
                      quoteIdentifier(column), table)};
}

Error missingInputField(std::string_view table, std::string_view path) {
  return {ErrorKind::kAnalysis, "INCOMPATIBLE_DATA_FOR_TABLE.CANNOT_FIND_DATA",
          fmt::format("The query gives no value for the field {} of {}.", path, table)};
}

Error inputFieldCountMismatch(std::string_view table, std::string_view path, size_t expected,
                              size_t given) {
  return {ErrorKind::kAnalysis,
          given > expected ? "INCOMPATIBLE_DATA_FOR_TABLE.EXTRA_STRUCT_FIELDS"
                           : "INCOMPATIBLE_DATA_FOR_TABLE.STRUCT_MISSING_FIELDS",
          fmt::format("The struct {} of {} has {} fields, and the query gives {}.", path, table,
                      expected, given)};
}

}  // namespace cerium::errors
