#include "catalyst/catalog/catalog_errors.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "types/quoting.h"

namespace cerium::errors {

Error catalogNotFound(std::string_view name) {
  return {ErrorKind::kExecution, "CATALOG_NOT_FOUND",
          fmt::format("There is no catalog {}. The setting spark.sql.catalog.{} would define it.",
                      quoteIdentifier(name), name)};
}

Error needsOneDatabase(std::span<const std::string> parts) {
  return {ErrorKind::kAnalysis, "REQUIRES_SINGLE_PART_NAMESPACE",
          fmt::format("The name of a database has one part, and [{}] has {}.",
                      fmt::join(parts, ", "), parts.size())};
}

Error invalidObjectName(std::string_view name) {
  return {
      ErrorKind::kAnalysis, "INVALID_SCHEMA_OR_RELATION_NAME",
      fmt::format("{} cannot name a database or a table. Use only letters, digits and underscores.",
                  quoteIdentifier(name))};
}

Error databaseNotFound(std::string_view name) {
  return {ErrorKind::kAnalysis, "SCHEMA_NOT_FOUND",
          fmt::format("There is no database {}.", quoteIdentifier(name))};
}

Error databaseAlreadyExists(std::string_view name) {
  return {ErrorKind::kAnalysis, "SCHEMA_ALREADY_EXISTS",
          fmt::format("There is a database {} already. IF NOT EXISTS allows for that.",
                      quoteIdentifier(name))};
}

Error databaseNotEmpty(std::string_view name) {
  return {ErrorKind::kAnalysis, "SCHEMA_NOT_EMPTY",
          fmt::format("The database {} holds tables or views. CASCADE drops them with it.",
                      quoteIdentifier(name))};
}

Error cannotDropDefaultDatabase() {
  return {ErrorKind::kAnalysis, "UNSUPPORTED_FEATURE.DROP_DATABASE",
          "The default database cannot be dropped."};
}

Error cannotCreateGlobalTempDatabase() {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1066",
          "The name global_temp is kept for global temporary views."};
}

Error cannotUseGlobalTempDatabase() {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1068",
          "global_temp cannot be the current database. Name its views as global_temp.name."};
}

Error conflictingDatabases(std::string_view first, std::string_view second) {
  return {ErrorKind::kAnalysis, "SHOW_COLUMNS_WITH_CONFLICT_NAMESPACE",
          fmt::format("The statement names two databases, {} and {}.", quoteIdentifier(first),
                      quoteIdentifier(second))};
}

Error emptyLocation() {
  return {ErrorKind::kIllegalArgument, "INVALID_EMPTY_LOCATION", "A location cannot be empty."};
}

Error nothingToDrop(const TableIdentifier& table) {
  return {ErrorKind::kAnalysis, "TABLE_OR_VIEW_NOT_FOUND",
          fmt::format("There is no table or view {} to drop. IF EXISTS allows for that.",
                      table.quoted())};
}

Error tableAlreadyExists(const TableIdentifier& table) {
  return {ErrorKind::kAnalysis, "TABLE_OR_VIEW_ALREADY_EXISTS",
          fmt::format("There is a table or a view {} already. IF NOT EXISTS allows for that.",
                      table.quoted())};
}

Error expectedTable(const TableIdentifier& view, std::string_view command) {
  return {ErrorKind::kAnalysis, "EXPECT_TABLE_NOT_VIEW.NO_ALTERNATIVE",
          fmt::format("{} needs a table, and {} is a view.", command, view.quoted())};
}

Error wrongDropCommand(const CatalogTable& table) {
  return {ErrorKind::kAnalysis, "WRONG_COMMAND_FOR_OBJECT_TYPE",
          fmt::format("{} is {}.", table.identifier.quoted(),
                      table.isView() ? "a view. Use DROP VIEW" : "a table. Use DROP TABLE")};
}

Error cannotReplaceTable(const TableIdentifier& table) {
  return {
      ErrorKind::kAnalysis, "UNSUPPORTED_FEATURE.TABLE_OPERATION",
      fmt::format(
          "{} is in a catalog that cannot replace tables. Use INSERT OVERWRITE, or drop it first.",
          table.quoted())};
}

Error tableNeedsColumns(const TableIdentifier& table) {
  return {ErrorKind::kAnalysis, "UNABLE_TO_INFER_SCHEMA",
          fmt::format("The table {} needs a list of columns, a query or a LOCATION with files.",
                      table.quoted())};
}

Error partitionedTableNeedsColumns() {
  return {ErrorKind::kAnalysis, "SPECIFY_PARTITION_IS_NOT_ALLOWED",
          "A table that takes its columns from its files takes its partitions from them too."};
}

Error externalTableNeedsLocation() {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1069", "An external table needs a LOCATION."};
}

Error locationAlreadyExists(const TableIdentifier& table, std::string_view location) {
  return {ErrorKind::kRuntime, "LOCATION_ALREADY_EXISTS",
          fmt::format("The folder of the new table {} is not empty: '{}'. Remove it, or give it as "
                      "the table's LOCATION.",
                      table.quoted(), location)};
}

Error locationNotEmpty(std::string_view location) {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1241",
          fmt::format("CREATE TABLE AS SELECT needs an empty location, and '{}' holds files.",
                      location)};
}

Error cannotTruncateExternalTable(const TableIdentifier& table) {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1266",
          fmt::format("The table {} is external, so TRUNCATE may not remove its files.",
                      table.quoted())};
}

Error duplicateColumn(const TableIdentifier& table, std::string_view column) {
  return {
      ErrorKind::kAnalysis, "COLUMN_ALREADY_EXISTS",
      fmt::format("The column {} of {} is named twice.", quoteIdentifier(column), table.quoted())};
}

Error noColumnToDescribe(const TableIdentifier& table, std::string_view column) {
  return {ErrorKind::kAnalysis, "COLUMN_NOT_FOUND",
          fmt::format("{} has no column {}.", table.quoted(), column)};
}

Error invalidDefaultValue(const CatalogColumn& column, std::string_view subclass,
                          std::string_view fault) {
  return {ErrorKind::kAnalysis, fmt::format("INVALID_DEFAULT_VALUE.{}", subclass),
          fmt::format("{} cannot be the default of the column {}: {}",
                      column.defaultValue.value_or(""), quoteIdentifier(column.name), fault)};
}

Error partitionColumnNotDefined(const TableIdentifier& table, std::string_view column) {
  return {ErrorKind::kAnalysis, "COLUMN_NOT_DEFINED_IN_TABLE",
          fmt::format("The table {} has no column {} to be partitioned by.", table.quoted(),
                      quoteIdentifier(column))};
}

Error notAPartitionColumn(const TableIdentifier& table, std::string_view column) {
  return {ErrorKind::kAnalysis, "PARTITIONS_NOT_FOUND",
          fmt::format("The table {} is not partitioned by {}.", table.quoted(),
                      quoteIdentifier(column))};
}

Error partitionNotFound(const TableIdentifier& table) {
  return {ErrorKind::kAnalysis, "PARTITIONS_NOT_FOUND",
          fmt::format("The table {} has no such partition.", table.quoted())};
}

Error incompletePartitionSpec(const CatalogTable& table) {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1232",
          fmt::format("A partition of {} needs a value for each of {}.", table.identifier.quoted(),
                      fmt::join(table.partitionColumnNames, ", "))};
}

Error noPartitionsToShow(const TableIdentifier& table) {
  return {ErrorKind::kAnalysis, "INVALID_PARTITION_OPERATION.PARTITION_SCHEMA_IS_EMPTY",
          fmt::format("The table {} is not partitioned.", table.quoted())};
}

Error noPartitionsToTruncate(const TableIdentifier& table) {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1267",
          fmt::format("The table {} is not partitioned, so TRUNCATE takes no PARTITION.",
                      table.quoted())};
}

Error viewHasNoPartitions(const TableIdentifier& view) {
  return {ErrorKind::kAnalysis, "FORBIDDEN_OPERATION",
          fmt::format("{} is a view, and has no partitions.", view.quoted())};
}

Error tempViewAlreadyExists(const TableIdentifier& view) {
  return {ErrorKind::kAnalysis, "TEMP_TABLE_OR_VIEW_ALREADY_EXISTS",
          fmt::format("There is a temporary view {} already. Drop it, or use OR REPLACE.",
                      view.quoted())};
}

Error viewWouldReplaceTable(const TableIdentifier& table) {
  return {ErrorKind::kAnalysis, "EXPECT_VIEW_NOT_TABLE.NO_ALTERNATIVE",
          fmt::format("{} is a table, which a view cannot replace.", table.quoted())};
}

Error recursiveView(std::span<const std::string> cycle) {
  return {
      ErrorKind::kAnalysis, "RECURSIVE_VIEW",
      fmt::format("The view {} would read itself: {}.", cycle.back(), fmt::join(cycle, " -> "))};
}

Error viewsNestedTooDeeply(const TableIdentifier& view, size_t limit) {
  return {ErrorKind::kAnalysis, "VIEW_EXCEED_MAX_NESTED_DEPTH",
          fmt::format("The view {} lies under more than {} other views.", view.quoted(), limit)};
}

Error viewColumnCountMismatch(const TableIdentifier& view, size_t named, size_t given) {
  return {ErrorKind::kAnalysis,
          given > named ? "CREATE_VIEW_COLUMN_ARITY_MISMATCH.TOO_MANY_DATA_COLUMNS"
                        : "CREATE_VIEW_COLUMN_ARITY_MISMATCH.NOT_ENOUGH_DATA_COLUMNS",
          fmt::format("The view {} names {} columns, and its query gives {}.", view.quoted(), named,
                      given)};
}

Error viewColumnWithoutAlias(const TableIdentifier& view, std::string_view column) {
  return {ErrorKind::kAnalysis, "CREATE_PERMANENT_VIEW_WITHOUT_ALIAS",
          fmt::format("The view {} needs an alias for its column {}.", view.quoted(),
                      quoteIdentifier(column))};
}

Error viewOfTemporaryView(const TableIdentifier& view, const TableIdentifier& temporary) {
  return {ErrorKind::kAnalysis, "INVALID_TEMP_OBJ_REFERENCE",
          fmt::format("The view {} would outlast the temporary view {} that it reads.",
                      view.quoted(), temporary.quoted())};
}

Error viewLostColumn(const TableIdentifier& view, std::string_view column) {
  return {
      ErrorKind::kAnalysis, "INCOMPATIBLE_VIEW_SCHEMA_CHANGE",
      fmt::format("The query of the view {} no longer gives the column {}. Create the view again.",
                  view.quoted(), quoteIdentifier(column))};
}

Error cannotUpCast(std::string_view column, const DataType& from, const DataType& to) {
  return {ErrorKind::kAnalysis, "CANNOT_UP_CAST_DATATYPE",
          fmt::format("The column {} has type {}, and a cast to {} could lose some of its value.",
                      column, quoteType(from), quoteType(to))};
}

}  // namespace cerium::errors
