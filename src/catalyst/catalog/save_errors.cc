#include "catalyst/catalog/save_errors.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "types/quoting.h"

namespace cerium::errors {
namespace {

std::string describeBucketsOf(const CatalogTable& table) {
  if (!table.bucketSpec) return "no buckets";
  const auto& [count, columns, sortColumns] = *table.bucketSpec;
  return fmt::format("{} buckets by [{}], sorted by [{}]", count, fmt::join(columns, ", "),
                     fmt::join(sortColumns, ", "));
}

}  // namespace

Error directoryNeedsOnePath() {
  return {ErrorKind::kParse, "_LEGACY_ERROR_TEMP_0049",
          "Name the folder once: after the word DIRECTORY, or as the option `path`."};
}

Error localDirectoryWithScheme(std::string_view scheme) {
  return {ErrorKind::kParse,
          "LOCAL_MUST_WITH_SCHEMA_FILE",
          fmt::format("A LOCAL directory is a path or a `file:` URI, and not one of `{}`.", scheme),
          {{"actualSchema", std::string(scheme)}}};
}

Error pathNotSpecified() {
  return {ErrorKind::kIllegalArgument, "_LEGACY_ERROR_TEMP_2047",
          "The write names no folder. Pass one to save(), or set the option `path`."};
}

Error pathGivenTwiceToSave() {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1307",
          "Name the folder once: in save(), or as the option `path`."};
}

Error pathGivenTwiceToLoad() {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1306",
          "Name the files once: in load(), or as the option `path`."};
}

Error sortByWithoutBucketing() {
  return {ErrorKind::kAnalysis, "SORT_BY_WITHOUT_BUCKETING",
          "sortBy() orders the rows of buckets, so it needs bucketBy()."};
}

Error bucketingNotSupportedBy(std::string_view method, bool isSorted) {
  return {ErrorKind::kAnalysis, isSorted ? "_LEGACY_ERROR_TEMP_1313" : "_LEGACY_ERROR_TEMP_1312",
          fmt::format("bucketBy() goes with saveAsTable(), and not with {}().", method)};
}

Error partitionByWithInsertInto() {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1309",
          "insertInto() takes its partition columns from the table. Leave out partitionBy()."};
}

Error saveModeNotSupportedBy(std::string_view format) {
  return {ErrorKind::kAnalysis, "UNSUPPORTED_DATA_SOURCE_SAVE_MODE",
          fmt::format("The {} data source needs the mode append or overwrite.", format)};
}

Error pathAlreadyExists(std::string_view path) {
  return {ErrorKind::kAnalysis,
          "PATH_ALREADY_EXISTS",
          fmt::format("{} exists already. The modes overwrite, append and ignore allow for that.",
                      path),
          {{"outputPath", fmt::format("{}{}", path.starts_with('/') ? "file:" : "", path)}}};
}

Error noColumnToPartitionBy(std::string_view column, const Schema& schema) {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1155",
          fmt::format("There is no column {} to partition by. The rows are {}.",
                      quoteIdentifier(column), DataType::structOf(schema).simpleString())};
}

Error columnWrittenTwice(std::string_view column) {
  return {ErrorKind::kAnalysis,
          "COLUMN_ALREADY_EXISTS",
          fmt::format("The write names the column {} twice.", quoteIdentifier(column)),
          {{"columnName", quoteIdentifier(column)}}};
}

Error refusedOverwrite(std::string_view path, std::string_view reason, std::string_view otherwise) {
  return {ErrorKind::kAnalysis,
          "UNSUPPORTED_OVERWRITE.PATH",
          fmt::format("{} is not overwritten, because {}. Nothing has changed. Write to a folder "
                      "that holds only data{}.",
                      path, reason, otherwise),
          {{"path", fmt::format("{}{}", path.starts_with('/') ? "file:" : "", path)}}};
}

Error overwriteOfOtherFile(std::string_view path, std::string_view file, std::string_view setting) {
  return refusedOverwrite(path,
                          file.empty() ? "it is a file that is not data"
                                       : fmt::format("it holds '{}', which is not data", file),
                          fmt::format(", or set {} to true", setting));
}

Error cannotSaveIntoView(const TableIdentifier& view) {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1158",
          fmt::format("{} is a view, so no rows can be added to it.", view.quoted())};
}

Error appendWithOtherFormat(const CatalogTable& table, std::string_view format) {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1159",
          fmt::format("The table {} has the format {}, and the write has {}.",
                      table.identifier.quoted(), table.provider, format)};
}

Error appendWithOtherLocation(const CatalogTable& table, std::string_view location) {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1160",
          fmt::format("The table {} is at {}, and the write names {}.", table.identifier.quoted(),
                      table.location, location)};
}

Error appendWithOtherColumnCount(const CatalogTable& table, size_t count) {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1161",
          fmt::format("The table {} has {} columns, and the rows have {}.",
                      table.identifier.quoted(), table.columns.size(), count)};
}

Error appendWithoutColumn(const CatalogTable& table, std::string_view column) {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1162",
          fmt::format("The rows lack the column {} of the table {}.", quoteIdentifier(column),
                      table.identifier.quoted())};
}

Error appendWithOtherPartitioning(const CatalogTable& table, const CatalogTable& given) {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1163",
          fmt::format("The table {} is partitioned by [{}], and the write by [{}].",
                      table.identifier.quoted(), fmt::join(table.partitionColumnNames, ", "),
                      fmt::join(given.partitionColumnNames, ", "))};
}

Error appendWithOtherBucketing(const CatalogTable& table, const CatalogTable& given) {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1164",
          fmt::format("The table {} has {}, and the write has {}.", table.identifier.quoted(),
                      describeBucketsOf(table), describeBucketsOf(given))};
}

Error appendWithOtherClustering(const CatalogTable& table) {
  return {ErrorKind::kAnalysis, "CLUSTERING_COLUMNS_MISMATCH",
          fmt::format("clusterBy() must name the columns that the table {} is clustered by.",
                      table.identifier.quoted())};
}

}  // namespace cerium::errors
