// CONVERT TO DELTA gives a folder of Parquet files a log that lists them. It reads no rows, so the
// files have no statistics.

#include <absl/strings/match.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "catalyst/connector/catalog_manager.h"
#include "commands/delta/delta_commands.h"
#include "sources/data_source.h"
#include "sources/delta/file_paths.h"
#include "sources/delta/json_text.h"
#include "sources/delta/optimistic_transaction.h"
#include "sources/delta/partition_values.h"
#include "sources/indexed_relation.h"
#include "sources/partition_paths.h"

namespace cerium::delta {
namespace {

void checkPartitionColumns(const Schema& found, const Schema& given) {
  const auto foundNames = std::views::transform(found, &StructField::name);
  const auto givenNames = std::views::transform(given, &StructField::name);
  if (std::ranges::equal(foundNames, givenNames, absl::EqualsIgnoreCase)) return;
  throw Error(ErrorKind::kAnalysis,
              found.size() == given.size()
                  ? "DELTA_UNEXPECTED_PARTITION_COLUMN_FROM_FILE_NAME"
                  : "DELTA_UNEXPECTED_NUM_PARTITION_COLUMNS_FROM_FILE_NAME",
              fmt::format("PARTITIONED BY has ({}), and the folders are named for ({}).",
                          fmt::join(givenNames, ", "), fmt::join(foundNames, ", ")));
}

TableInfo describeFolder(const std::string& path, const RelationSource& files,
                         const Schema& partitions) {
  TableInfo info{.provider = "delta", .location = path};
  const auto add = [&](const StructField& column) {
    info.columns.push_back({.name = column.name, .type = DeclaredType::of(column.type)});
  };
  for (const StructField& column : files.dataSchema) {
    const auto isSame = [&](const StructField& each) {
      return absl::EqualsIgnoreCase(each.name, column.name);
    };
    if (std::ranges::none_of(partitions, isSame)) add(column);
  }
  for (const StructField& column : partitions) {
    add(column);
    info.partitioning.push_back({"identity", {column.name}});
  }
  return info;
}

/// The values in the names of a file's folders, in the types that the statement gives.
std::vector<Value> partitionOf(std::string_view relativePath, const Schema& columns,
                               const SqlConf& conf) {
  std::vector<Value> values;
  for (const std::string_view folder : absl::StrSplit(relativePath, '/')) {
    const std::optional<PartitionName> name = parsePartitionName(folder);
    if (!name || values.size() == columns.size()) continue;
    values.append_range(parsePartitionValues(columns[values.size()], std::span(&name->value, 1),
                                             conf.get(conf::kSessionTimeZone)));
  }
  return values;
}

}  // namespace

CommandRows convertToDelta(const ConvertToDelta& command, CommandContext& context) {
  if (command.source.size() != 2 || !(absl::EqualsIgnoreCase(command.source[0], "parquet") ||
                                      absl::EqualsIgnoreCase(command.source[0], "delta"))) {
    throw errors::notImplemented("CONVERT TO DELTA of anything but parquet.`path`");
  }
  const CatalogManager& manager = *context.catalog().catalogManager();
  const CatalogAndIdentifier name = manager.resolveSource("delta", command.source[1]);
  if (manager.loadTable(name)) return {};

  const std::string& path = name.identifier.name;
  const FileRelationPtr relation =
      resolveRelation("parquet", {{"path", path}, {"mergeSchema", "true"}}, std::nullopt,
                      context.conf(), context.threads());
  const RelationSource& files = sourceOf(*relation);
  const Schema& partitions = command.partitionSchema.fields();
  checkPartitionColumns(relation->partitionSchema(), partitions);
  const TablePtr staged = manager.findProvider("delta")->stageCreate(
      "", describeFolder(path, files, partitions), CreateMode::kCreate);
  const auto& table = dynamic_cast<const DeltaTableV2&>(*staged);
  if (table.definition()->mappingMode != ColumnMappingMode::kNone) {
    throw errors::notImplemented("CONVERT TO DELTA with column mapping");
  }

  const PartitionValues values(*table.definition(), context.conf());
  const std::string root = table.location() + "/";
  Actions actions;
  for (const DataFile& file : files.index->files) {
    if (!file.path.starts_with(root))
      throw errors::notImplemented("CONVERT TO DELTA of a glob, or of one file");
    const std::string relativePath = file.path.substr(root.size());
    actions.emplace_back(AddFile{
        .path = encodeUri(relativePath),
        .partitionValues = values.format(partitionOf(relativePath, partitions, context.conf())),
        .size = static_cast<int64_t>(file.size),
        .modificationTime = currentTimeMillis()});
  }
  const int64_t numFiles = std::ssize(actions);
  OptimisticTransaction transaction(table.log(), nullptr);
  transaction.updateDefinition(table.definition());
  transaction.commit(
      std::move(actions),
      {"CONVERT",
       {{"numFiles", fmt::to_string(numFiles)},
        {"partitionedBy", jsonStringArray(table.definition()->metadata.partitionColumns)},
        {"collectStats", "false"},
        {"sourceFormat", "parquet"}},
       {{"numConvertedFiles", numFiles}}});
  return {};
}

}  // namespace cerium::delta
