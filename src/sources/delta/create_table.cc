#include <absl/strings/str_join.h>

#include "catalyst/catalog/catalog_errors.h"
#include "sources/delta/checkpoints.h"
#include "sources/delta/clustering.h"
#include "sources/delta/column_mapping.h"
#include "sources/delta/delta_configs.h"
#include "sources/delta/delta_table.h"
#include "sources/delta/schema_checks.h"
#include "sources/delta/schema_errors.h"
#include "sources/delta/table_features.h"
#include "sources/table/uuid.h"

namespace cerium::delta {
namespace {

using Kind = StagedChange::Kind;

/// These describe a table to its catalog, and are not stored in the log.
bool isCatalogProperty(std::string_view key) {
  constexpr std::array<std::string_view, 8> kKeys = {
      "comment", "external", "is_managed_location", "location", "owner",
      "path",    "provider", kClusteringProperty};
  return std::ranges::contains(kKeys, key) || key.starts_with("option.");
}

/// What the existing table has already needs no check, whichever writer put it there.
Properties statedProperties(const TableInfo& info, const DeltaTableV2* existing,
                            const SqlConf& conf) {
  const Properties known = existing ? existing->properties() : Properties();
  Properties unchanged;
  Properties changed;
  for (const auto& entry : info.properties) {
    // The count of column ids comes with the properties of a table that is copied.
    if (isCatalogProperty(entry.first) || entry.first == configs::kMaxColumnId.key) continue;
    (std::ranges::contains(known, entry) ? unchanged : changed).insert(entry);
  }
  Properties stated = validateConfigurations(changed, conf);
  stated.merge(unchanged);
  return stated;
}

FieldTree schemaOfNewTable(const TableInfo& info) {
  FieldTree schema = FieldTree::of(Schema());
  for (const CatalogColumn& column : info.columns) schema.children.push_back(FieldTree::of(column));
  // Columns that were copied from another table bring its notes.
  schema.forEachField([](const NameParts&, FieldTree& field) {
    field.metadata.erase(keys::kColumnId).erase(keys::kPhysicalName).erase(keys::kTypeChanges);
  });
  return schema;
}

std::vector<std::string> partitionColumnsOf(const TableInfo& info, FieldTree& schema) {
  std::vector<std::string> names;
  for (const Transform& transform : info.partitioning) {
    if (transform.name == "bucket") throw errors::bucketingNotAllowed(info.location);
    if (!transform.isIdentity()) throw errors::operationNotAllowed("partitioning by expressions");
    if (transform.column.size() > 1) throw errors::operationNotAllowed("partitioning by fields");
    const FieldTree* column = schema.find(transform.column);
    if (column == nullptr) throw errors::columnNotFoundInSchema(quoteNameParts(transform.column));
    if (column->type.isNested() || column->type == kVariantType || column->type == kNullType) {
      throw errors::invalidPartitionType(column->name, column->dataType());
    }
    if (std::ranges::contains(names, column->name)) {
      throw errors::duplicateColumn("PARTITION_COLUMNS", column->name);
    }
    names.push_back(column->name);
  }
  return names;
}

/// A table that replaces another keeps its identity, its protocol, its count of column ids and the
/// protection of its checkpoints.
TableDefinitionPtr defineTable(const DeltaLog& log, const DeltaTableV2* replaced,
                               const TableInfo& info) {
  const SqlConf& conf = log.context().conf;
  FieldTree schema = schemaOfNewTable(info);
  TableMetadata metadata{
      .id = replaced ? replaced->definition()->metadata.id : Uuid::random().toString(),
      .partitionColumns = partitionColumnsOf(info, schema),
      .configuration = mergeGlobalConfigs(statedProperties(info, replaced, conf), conf),
      .createdTime = currentTimeMillis()};
  if (info.properties.contains("comment")) metadata.description = info.properties.at("comment");
  if (replaced) {
    const auto [first, last] =
        replaced->definition()->configuration().equal_range(std::string(kCheckpointProtectionKey));
    metadata.configuration.insert(first, last);
  }
  if (columnMappingModeOf(metadata.configuration) != ColumnMappingMode::kNone) {
    const int64_t usedIds =
        replaced ? configs::kMaxColumnId.from(replaced->definition()->configuration()) : 0;
    metadata.configuration[std::string(configs::kMaxColumnId.key)] = std::to_string(usedIds);
    assignColumnMapping(schema, metadata.configuration, /*keepsNames=*/false);
  }
  const Schema stored = schema.toSchema();
  metadata.schemaString = typeToJson(DataType::structOf(stored));
  Protocol protocol = upgradeProtocol(std::nullopt, metadata, stored);
  if (!info.clusteringColumns.empty()) protocol = withFeature(protocol, "clustering");
  if (replaced) protocol = mergeProtocols(replaced->definition()->protocol, protocol);
  TableDefinitionPtr table = TableDefinition::of(protocol, std::move(metadata), log.dataPath());
  checkNewDefinition(*table);
  checkWritable(*table, log.dataPath());
  return table;
}

Operation describeCreation(const TableInfo& info, const TableMetadata& metadata, CreateMode mode) {
  std::vector<std::string> clusterBy;
  for (const NameParts& path : info.clusteringColumns)
    clusterBy.push_back(absl::StrJoin(path, "."));
  constexpr std::array kNames = {"CREATE TABLE", "REPLACE TABLE", "CREATE OR REPLACE TABLE"};
  return {kNames[std::to_underlying(mode)],
          {{"partitionBy", jsonStringArray(metadata.partitionColumns)},
           {"clusterBy", jsonStringArray(clusterBy)},
           {"description", metadata.description},
           {"isManaged", info.properties.contains("is_managed_location") ? "true" : "false"},
           {"properties", jsonStringMap(metadata.configuration)}}};
}

}  // namespace

StagedChange stageCreation(const DeltaLog& log, const DeltaTableV2* existing, const TableInfo& info,
                           CreateMode mode) {
  if (existing && mode == CreateMode::kCreate) {
    throw errors::tableAlreadyExists({"delta", log.dataPath()});
  }
  if (!existing && mode == CreateMode::kReplace)
    throw errors::cannotReplaceMissingTable(log.dataPath());
  if (existing && info.columns.empty()) throw errors::schemaNotProvided(log.dataPath());
  if (existing) checkWritable(*existing->definition(), log.dataPath());
  StagedChange change{.kind = existing ? Kind::kReplace : Kind::kCreate,
                      .definition = defineTable(log, existing, info),
                      .needsEmptyLocation = mode == CreateMode::kCreate};
  if (isFeatureSupported(change.definition->protocol, "clustering")) {
    if (!info.partitioning.empty()) throw errors::replaceClusteredWithPartitioned();
    change.domains = {clusteringDomain(*change.definition, info.clusteringColumns)};
  }
  change.operation = describeCreation(info, change.definition->metadata, mode);
  return change;
}

}  // namespace cerium::delta
