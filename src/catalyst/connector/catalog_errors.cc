#include "catalyst/connector/catalog_errors.h"

#include <fmt/format.h>

#include "catalyst/connector/catalog_manager.h"
#include "catalyst/plans/v2_relations.h"
#include "types/quoting.h"

namespace cerium::errors {
namespace {

/// With each part in backticks.
std::string inBackticks(const NameParts& name) {
  std::string text;
  for (const std::string& part : name) text += (text.empty() ? "" : ".") + quoteIdentifier(part);
  return text;
}

bool isDelta(std::string_view provider) { return provider == "delta"; }

std::string_view titleOf(std::string_view provider) {
  return isDelta(provider) ? "Delta" : "Iceberg";
}

}  // namespace

Error unknownCatalogClass(std::string_view catalog, std::string_view className) {
  return notImplemented(
      fmt::format("the catalog class {}, which spark.sql.catalog.{} names", className, catalog));
}

Error missingCatalogAbility(const TableCatalog& catalog, std::string_view ability) {
  return {ErrorKind::kAnalysis,
          fmt::format("MISSING_CATALOG_ABILITY.{}", ability),
          fmt::format("The catalog {} cannot hold {}. Use a name in {}.",
                      quoteIdentifier(catalog.name()), ability == "VIEWS" ? "views" : "functions",
                      kSessionCatalogName),
          {{"plugin", catalog.name()}}};
}

Error namespaceIsMissing(const TableCatalog& catalog, const NameParts& name) {
  NameParts parts{catalog.name()};
  parts.append_range(name);
  return {ErrorKind::kAnalysis,
          "SCHEMA_NOT_FOUND",
          fmt::format("There is no namespace {}.", inBackticks(parts)),
          {{"schemaName", inBackticks(parts)}}};
}

Error namespaceIsNotEmpty(const NameParts& name) {
  return {
      ErrorKind::kAnalysis,
      "SCHEMA_NOT_EMPTY",
      fmt::format(
          "The namespace {} holds tables or namespaces. Drop those first: Iceberg's catalogs do "
          "not cascade.",
          inBackticks(name)),
      {{"schemaName", inBackticks(name)}}};
}

Error namespaceExists(const NameParts& name) {
  return {ErrorKind::kAnalysis,
          "SCHEMA_ALREADY_EXISTS",
          fmt::format("There is a namespace {} already. IF NOT EXISTS allows for that.",
                      inBackticks(name)),
          {{"schemaName", inBackticks(name)}}};
}

Error notSupportedForV2Tables(std::string_view command) {
  return {ErrorKind::kAnalysis,
          "NOT_SUPPORTED_COMMAND_FOR_V2_TABLE",
          fmt::format("{} does not apply to Iceberg and Delta tables.", command),
          {{"cmd", std::string(command)}}};
}

Error noPartitionManagement(const NameParts& table) {
  return {
      ErrorKind::kAnalysis,
      "INVALID_PARTITION_OPERATION.PARTITION_MANAGEMENT_IS_UNSUPPORTED",
      fmt::format("The table {} keeps its partitions by itself, and no statement can name them.",
                  inBackticks(table)),
      {{"name", inBackticks(table)}}};
}

Error v2TableIsNoView(const TableCatalog& catalog, const Identifier& table) {
  return {ErrorKind::kAnalysis,
          isSessionCatalog(catalog) ? "EXPECT_VIEW_NOT_TABLE.NO_ALTERNATIVE"
                                    : "UNSUPPORTED_FEATURE.CATALOG_OPERATION",
          fmt::format("The statement needs a view, and {} is a table.",
                      inBackticks(fullNameOf(catalog, table)))};
}

Error noPartitionToDescribe() {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1111",
          "DESCRIBE takes no PARTITION clause for an Iceberg or a Delta table."};
}

Error noDeltaPartitions(const Table& table) {
  return {ErrorKind::kAnalysis, "DELTA_SHOW_PARTITION_IN_NON_PARTITIONED_TABLE",
          fmt::format("{} is not partitioned.", table.name())};
}

Error noDeltaPartitionColumn(std::string_view column) {
  return {ErrorKind::kAnalysis, "DELTA_SHOW_PARTITION_IN_NON_PARTITIONED_COLUMN",
          fmt::format("The table is not partitioned by {}.", quoteIdentifier(column))};
}

Error notAllowedForDelta(std::string_view statement) {
  return {ErrorKind::kAnalysis, "DELTA_OPERATION_NOT_ALLOWED",
          fmt::format("{} does not apply to Delta tables.", statement)};
}

Error cannotDropAsView(const TableCatalog& catalog, const Identifier& table) {
  if (!isSessionCatalog(catalog)) {
    return {ErrorKind::kAnalysis, "VIEW_NOT_FOUND",
            fmt::format("There is no view {}.", inBackticks(fullNameOf(catalog, table)))};
  }
  return {ErrorKind::kAnalysis, "WRONG_COMMAND_FOR_OBJECT_TYPE",
          fmt::format("{} is a table. Use DROP TABLE.", inBackticks(fullNameOf(catalog, table)))};
}

Error unsupportedForPath(const Identifier& path, std::string_view operation) {
  return {ErrorKind::kAnalysis, "UNSUPPORTED_FEATURE.TABLE_OPERATION",
          fmt::format("{} needs a table that a catalog has, and '{}' is a path.", operation,
                      path.name)};
}

Error noTableAt(std::string_view provider, std::string_view location, bool folderExists) {
  if (!folderExists && isDelta(provider)) {
    return {ErrorKind::kAnalysis,
            "PATH_NOT_FOUND",
            fmt::format("There is nothing at '{}'.", location),
            {{"path", std::string(location)}}};
  }
  return {ErrorKind::kAnalysis,
          isDelta(provider) ? "DELTA_TABLE_NOT_FOUND" : "TABLE_OR_VIEW_NOT_FOUND",
          fmt::format("There is no {} table at '{}'.", titleOf(provider), location)};
}

Error tableHasNoMetadata(const CatalogTable& entry) {
  return {ErrorKind::kAnalysis,
          isDelta(entry.provider) ? "DELTA_TABLE_NOT_FOUND" : "TABLE_OR_VIEW_NOT_FOUND",
          fmt::format("The catalog has {} at '{}', where there is no {} table any more.",
                      entry.identifier.quoted(), entry.location, titleOf(entry.provider))};
}

Error noTableToAdopt(std::string_view provider, std::string_view location, bool folderExists) {
  const char* const ofDelta = folderExists ? "DELTA_CREATE_EXTERNAL_TABLE_WITHOUT_TXN_LOG"
                                           : "DELTA_CREATE_EXTERNAL_TABLE_WITHOUT_SCHEMA";
  return {ErrorKind::kAnalysis, isDelta(provider) ? ofDelta : "UNABLE_TO_INFER_SCHEMA",
          fmt::format("The statement lists no columns, and there is no {} table at '{}' to give "
                      "them.",
                      titleOf(provider), location)};
}

Error newTableOverFiles(const CatalogTable& entry) {
  return {ErrorKind::kAnalysis,
          isDelta(entry.provider) ? "DELTA_CREATE_TABLE_WITH_NON_EMPTY_LOCATION"
                                  : "LOCATION_ALREADY_EXISTS",
          fmt::format("The new table {} needs an empty location, and '{}' holds files.",
                      entry.identifier.quoted(), entry.location)};
}

Error adoptedTableDiffers(const CatalogTable& entry, std::string_view aspect,
                          std::string_view difference) {
  std::string condition = "LOCATION_ALREADY_EXISTS";
  if (isDelta(entry.provider)) {
    condition = aspect == "SCHEMA" ? "DELTA_CREATE_TABLE_SCHEME_MISMATCH"
                                   : fmt::format("DELTA_CREATE_TABLE_WITH_DIFFERENT_{}", aspect);
  }
  return {ErrorKind::kAnalysis, std::move(condition),
          fmt::format("There is a table at '{}' already, and {}. With only USING and LOCATION, the "
                      "statement takes it as it is.",
                      entry.location, difference)};
}

Error replacementMovesTable(const CatalogTable& entry, std::string_view location) {
  return {ErrorKind::kAnalysis,
          isDelta(entry.provider) ? "DELTA_TABLE_LOCATION_MISMATCH"
                                  : "UNSUPPORTED_FEATURE.TABLE_OPERATION",
          fmt::format("The table {} is at '{}', and not at '{}'.", entry.identifier.quoted(),
                      entry.location, location)};
}

Error replacementChangesFormat(const TableIdentifier& table, std::string_view provider) {
  return {ErrorKind::kAnalysis, "UNSUPPORTED_FEATURE.TABLE_OPERATION",
          fmt::format("{} cannot become a table of the format {}, unless it is dropped first.",
                      table.quoted(), provider)};
}

Error pathNotAbsolute(std::string_view provider, std::string_view path) {
  return {ErrorKind::kAnalysis, "UNSUPPORTED_DATASOURCE_FOR_DIRECT_QUERY",
          fmt::format("There is no database {}, and '{}' is no absolute path.",
                      quoteIdentifier(provider), path)};
}

Error needsOnePath(std::string_view provider, size_t given) {
  return {ErrorKind::kIllegalArgument, "DATA_SOURCE_OPTION_IS_REQUIRED",
          fmt::format("The {} source reads one table, by one path, and was given {}.",
                      titleOf(provider), given)};
}

Error schemaGivenToReader(std::string_view provider) {
  return {ErrorKind::kUnsupportedOperation, "_LEGACY_ERROR_TEMP_2242",
          fmt::format("{} tables have their own schemas, and a reader cannot give one.",
                      titleOf(provider))};
}

Error optionConflictsWithTable(const TableIdentifier& table, std::string_view option) {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1151",
          fmt::format("{} has the option {} with another value than this read gives it.",
                      table.quoted(), option)};
}

Error columnsChangedSinceAnalysis(const Table& table, std::string_view column) {
  return {
      ErrorKind::kAnalysis,
      isDelta(table.formatName()) ? "DELTA_SCHEMA_CHANGE_SINCE_ANALYSIS"
                                  : "INCOMPATIBLE_TABLE_CHANGE_AFTER_ANALYSIS.COLUMNS_MISMATCH",
      fmt::format("The column {} of {} has changed since the DataFrame was made. Make it again.",
                  quoteIdentifier(column), table.name())};
}

Error timeTravelUnsupported(const NameParts& relation) {
  return {ErrorKind::kAnalysis,
          "UNSUPPORTED_FEATURE.TIME_TRAVEL",
          fmt::format("{} has no earlier versions. Only Iceberg and Delta tables do.",
                      inBackticks(relation)),
          {{"relationId", inBackticks(relation)}}};
}

Error versionAndTimestampGiven() {
  return {ErrorKind::kAnalysis, "INVALID_TIME_TRAVEL_SPEC",
          "A table is read as of a version or as of a timestamp, and not both."};
}

Error timeTravelGivenTwice() {
  return {ErrorKind::kAnalysis, "MULTIPLE_TIME_TRAVEL_SPEC",
          "Both AS OF and an option say which version of the table to read."};
}

Error timeTravelAlsoInPath() {
  return {ErrorKind::kAnalysis, "DELTA_UNSUPPORTED_TIME_TRAVEL_MULTIPLE_FORMATS",
          "The path says which version of the table to read, and so does AS OF or an option."};
}

Error invalidTimeTravelTimestamp(std::string_view subclass, std::string_view text) {
  std::string_view fault = "is no timestamp";
  if (subclass == "NON_DETERMINISTIC") fault = "is not deterministic";
  if (subclass == "UNEVALUABLE") fault = "has no value before the query runs";
  return {ErrorKind::kAnalysis,
          fmt::format("INVALID_TIME_TRAVEL_TIMESTAMP_EXPR.{}", subclass),
          fmt::format("A table cannot be read as of {}, which {}.", text, fault),
          {{"expr", std::string(text)}}};
}

Error ofDeltaReader(const Error& error) {
  if (error.condition() == versionAndTimestampGiven().condition()) {
    return {ErrorKind::kIllegalArgument, "DELTA_ONEOF_IN_TIMETRAVEL", error.message()};
  }
  return {error.kind(), "DELTA_TIMESTAMP_INVALID", error.message()};
}

Error timeTravelByColumn() {
  return {ErrorKind::kParse, "_LEGACY_ERROR_TEMP_0056",
          "The expression after TIMESTAMP AS OF cannot name a column."};
}

}  // namespace cerium::errors
