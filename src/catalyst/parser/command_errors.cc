#include "catalyst/parser/command_errors.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cerium::errors {

Error duplicateClause(std::string_view clause) {
  return {ErrorKind::kParse, "DUPLICATE_CLAUSES",
          fmt::format("The statement has {} twice.", clause)};
}

Error duplicateColumnOption(std::string_view column, std::string_view option) {
  return {ErrorKind::kParse, "CREATE_TABLE_COLUMN_DESCRIPTOR_DUPLICATE",
          fmt::format("The column `{}` has {} twice.", column, option)};
}

Error operationNotAllowed(std::string_view rule) {
  return {ErrorKind::kParse, "_LEGACY_ERROR_TEMP_0035", fmt::format("{}.", rule)};
}

Error reservedTableProperty(std::string_view key) {
  return {ErrorKind::kParse, "UNSUPPORTED_FEATURE.SET_TABLE_PROPERTY",
          fmt::format("The property `{}` of a table cannot be set in TBLPROPERTIES.", key)};
}

Error reservedDatabaseProperty(std::string_view key) {
  return {ErrorKind::kParse, "UNSUPPORTED_FEATURE.SET_NAMESPACE_PROPERTY",
          fmt::format("The property `{}` of a database cannot be set in DBPROPERTIES.", key)};
}

Error invalidFunctionScope(std::string_view scope) {
  return {ErrorKind::kParse, "INVALID_SQL_SYNTAX.SHOW_FUNCTIONS_INVALID_SCOPE",
          fmt::format("SHOW takes ALL, SYSTEM or USER before FUNCTIONS, and not `{}`.", scope)};
}

Error functionPatternNotString() {
  return {ErrorKind::kParse, "INVALID_SQL_SYNTAX.SHOW_FUNCTIONS_INVALID_PATTERN",
          "After a database, the pattern of SHOW FUNCTIONS must be a string."};
}

Error twoTableFormats() {
  return {ErrorKind::kParse, "INVALID_STATEMENT_OR_CLAUSE",
          "USING goes with neither STORED AS nor ROW FORMAT."};
}

Error twoTableLocations() {
  return {ErrorKind::kParse, "_LEGACY_ERROR_TEMP_0032",
          "LOCATION and the option `path` exclude each other."};
}

Error temporaryTableWithoutFormat() {
  return {ErrorKind::kParse, "_LEGACY_ERROR_TEMP_0046",
          "A temporary table needs USING and a format."};
}

Error partitionTransform(std::string_view name) {
  return {
      ErrorKind::kUnsupportedOperation, "UNSUPPORTED_PARTITION_TRANSFORM",
      fmt::format("A table of files is partitioned by columns, and not by `{}` of them.", name)};
}

Error bucketTransformWithoutCount() {
  return {ErrorKind::kParse, "_LEGACY_ERROR_TEMP_0031",
          "The transform `bucket` takes the number of buckets first."};
}

Error transformWithoutColumn(std::string_view name) {
  return {ErrorKind::kParse, "INVALID_SQL_SYNTAX.INVALID_COLUMN_REFERENCE",
          fmt::format("The transform `{}` needs a column.", name)};
}

Error tooManyTransformArguments(std::string_view name) {
  return {ErrorKind::kParse, "INVALID_SQL_SYNTAX.TRANSFORM_WRONG_NUM_ARGS",
          fmt::format("The transform `{}` takes one column, and a whole number only if it is "
                      "`bucket` or `truncate`.",
                      name)};
}

Error generatedColumnWithDefault(std::string_view column) {
  return {ErrorKind::kAnalysis, "GENERATED_COLUMN_WITH_DEFAULT_VALUE",
          fmt::format("The column `{}` cannot both be generated and have a DEFAULT.", column)};
}

Error partitionWithoutValue(std::string_view column) {
  return {ErrorKind::kParse, "INVALID_SQL_SYNTAX.EMPTY_PARTITION_VALUE",
          fmt::format("The partition column `{}` needs a value here.", column)};
}

Error temporaryViewWithSchemaMode() {
  return {ErrorKind::kParse, "UNSUPPORTED_FEATURE.TEMPORARY_VIEW_WITH_SCHEMA_BINDING_MODE",
          "A temporary view cannot have WITH SCHEMA."};
}

}  // namespace cerium::errors
