#include "catalyst/catalog/alter_errors.h"

#include <fmt/format.h>

#include "types/quoting.h"

namespace cerium::errors {

Error tableIsGone(const TableIdentifier& table) {
  return {ErrorKind::kAnalysis, "TABLE_OR_VIEW_NOT_FOUND",
          fmt::format("{} was dropped or renamed meanwhile.", table.quoted())};
}

Error unsupportedTableOperation(const TableIdentifier& table, std::string_view operation) {
  return {
      ErrorKind::kAnalysis, "UNSUPPORTED_FEATURE.TABLE_OPERATION",
      fmt::format("{} is a table of files, which does not allow {}.", table.quoted(), operation)};
}

Error alterTableOfView(const TableIdentifier& view) {
  return {ErrorKind::kAnalysis, "EXPECT_TABLE_NOT_VIEW.USE_ALTER_VIEW",
          fmt::format("{} is a view. Use ALTER VIEW.", view.quoted())};
}

Error tableAlteredAsView(const TableIdentifier& table) {
  return {ErrorKind::kAnalysis, "EXPECT_VIEW_NOT_TABLE.USE_ALTER_TABLE",
          fmt::format("{} is a table. Use ALTER TABLE.", table.quoted())};
}

Error propertiesOfTempView(const TableIdentifier& view) {
  return {ErrorKind::kAnalysis, "EXPECT_PERMANENT_VIEW_NOT_TEMP",
          fmt::format("{} is a temporary view, whose properties cannot change.", view.quoted())};
}

Error newNameTooLong(std::string_view quotedName) {
  return {ErrorKind::kAnalysis, "IDENTIFIER_TOO_MANY_NAME_PARTS",
          fmt::format("A new name has one part or two, unlike {}.", quotedName)};
}

Error renameAcrossDatabases(std::string_view from, std::string_view to) {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1073",
          fmt::format("RENAME cannot move a table or a view from {} to {}.", quoteIdentifier(from),
                      quoteIdentifier(to))};
}

Error tempViewRenamedIntoDatabase(const TableIdentifier& view) {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1074",
          fmt::format("The temporary view {} cannot get the name of a database.", view.quoted())};
}

Error serdeOfDataSourceTable(const TableIdentifier& table) {
  return {ErrorKind::kAnalysis, "UNSUPPORTED_FEATURE.ALTER_TABLE_SERDE_FOR_DATASOURCE_TABLE",
          fmt::format("{} is no Hive table, and so has no serde.", table.quoted())};
}

Error partitionSerdeOfDataSourceTable(const TableIdentifier& table) {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1247",
          fmt::format("{} is no Hive table, so its partitions have no SERDEPROPERTIES.",
                      table.quoted())};
}

Error repeatedColumnDescriptor(std::string_view column, std::string_view option) {
  return {ErrorKind::kParse, "ALTER_TABLE_COLUMN_DESCRIPTOR_DUPLICATE",
          fmt::format("The column {} has {} twice.", quoteIdentifier(column), option)};
}

Error calendarIntervalColumn() {
  return {ErrorKind::kParse, "_LEGACY_ERROR_TEMP_1183", "A table cannot hold the type INTERVAL."};
}

Error notInHiveStyleChange(std::string_view change) {
  return {ErrorKind::kParse, "_LEGACY_ERROR_TEMP_0034",
          fmt::format("CHANGE COLUMN with two names cannot {}.", change)};
}

Error notInReplaceColumns(std::string_view what) {
  return {ErrorKind::kParse, "_LEGACY_ERROR_TEMP_0034",
          fmt::format("REPLACE COLUMNS does not take {}.", what)};
}

Error addedColumnNotNull() {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1052",
          "A column that is added to a table of files cannot be NOT NULL."};
}

Error noColumnToFollow(const TableIdentifier& table, std::string_view column) {
  return {ErrorKind::kAnalysis, "FIELD_NOT_FOUND",
          fmt::format("{} has no column {} for another to come after.", table.quoted(),
                      quoteIdentifier(column))};
}

Error cannotAddColumnsTo(std::string_view format) {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1260",
          fmt::format("A {} table cannot get more columns.", format)};
}

Error cannotAlterPartitionColumn(const TableIdentifier& table, std::string_view column) {
  return {ErrorKind::kAnalysis, "CANNOT_ALTER_PARTITION_COLUMN",
          fmt::format("{} is a partition column of {}, and cannot be altered.",
                      quoteIdentifier(column), table.quoted())};
}

Error cannotChangeColumnType(const TableIdentifier& table, const CatalogColumn& column,
                             const DeclaredType& type) {
  return {
      ErrorKind::kAnalysis, "NOT_SUPPORTED_CHANGE_COLUMN",
      fmt::format("The column {} of {} cannot change from {} to {}.", quoteIdentifier(column.name),
                  table.quoted(), column.type.simpleString(), type.simpleString())};
}

Error noPartitionsToAlter(const TableIdentifier& table) {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1251",
          fmt::format("The table {} is not partitioned.", table.quoted())};
}

Error noPartitionsToRepair(const TableIdentifier& table) {
  return {ErrorKind::kAnalysis, "NOT_A_PARTITIONED_TABLE",
          fmt::format("The table {} is not partitioned, so there is nothing to recover.",
                      table.quoted())};
}

Error emptyPartitionValue(std::string_view column) {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1076",
          fmt::format("The value of the partition column {} cannot be empty here.",
                      quoteIdentifier(column))};
}

Error partitionAlreadyExists(const TableIdentifier& table, std::string_view path) {
  return {ErrorKind::kAnalysis, "PARTITIONS_ALREADY_EXIST",
          fmt::format("The table {} has the partition {} already.", table.quoted(), path)};
}

Error loadIntoDataSourceTable(const TableIdentifier& table) {
  return {
      ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1261",
      fmt::format("LOAD DATA needs a Hive table, and {} was made with USING or without STORED AS.",
                  table.quoted())};
}

Error loadWithoutPartition(const TableIdentifier& table) {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1262",
          fmt::format("{} is partitioned, so LOAD DATA needs a PARTITION clause.", table.quoted())};
}

Error loadWithPartialPartition(const TableIdentifier& table) {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1263",
          fmt::format("LOAD DATA needs a value for each partition column of {}.", table.quoted())};
}

Error loadPathNotFound(std::string_view path) {
  return {ErrorKind::kAnalysis, "LOAD_DATA_PATH_NOT_EXISTS",
          fmt::format("There is nothing to load at {}.", path)};
}

}  // namespace cerium::errors
