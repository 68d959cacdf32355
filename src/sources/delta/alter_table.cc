#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <fmt/format.h>

#include "sources/delta/clustering.h"
#include "sources/delta/column_changes.h"
#include "sources/delta/column_mapping.h"
#include "sources/delta/delta_configs.h"
#include "sources/delta/delta_table.h"
#include "sources/delta/schema_checks.h"
#include "sources/delta/schema_errors.h"
#include "sources/delta/table_features.h"

namespace cerium::delta {
namespace {

std::string constraintKey(std::string_view name) {
  return fmt::format("{}{}", kConstraintPrefix, absl::AsciiStrToLower(name));
}

std::string dotted(const NameParts& path) { return absl::StrJoin(path, "."); }

std::string describeColumns(const std::vector<NameParts>& paths) {
  return absl::StrJoin(paths, ",",
                       [](std::string* text, const NameParts& path) { *text += dotted(path); });
}

/// The changes of one statement, and what the table's history is to say of them.
class Alteration {
 public:
  explicit Alteration(const DeltaTableV2& table)
      : table_(table),
        before_(*table.definition()),
        metadata_(before_.metadata),
        schema_(FieldTree::of(before_.schema)),
        columns_(schema_, metadata_, before_.protocol, table.context().conf),
        result_(table.stagedChange().value_or(StagedChange())) {}

  void apply(const change::SetProperty& change) {
    const std::string key = normalizeConfigKey(change.key);
    addToMember("SET TBLPROPERTIES", "properties", key, change.value);
    if (key == "comment") {
      metadata_.description = change.value;
      return;
    }
    if (key == "location") throw errors::operationNotAllowed("a change of location");
    if (key.starts_with(kConstraintPrefix)) throw errors::constraintAsProperty(key);
    if (key == kClusteringProperty) throw errors::cannotModifyTableProperty(key);
    validateConfigurations({{key, change.value}}, table_.context().conf);
    metadata_.configuration[key] = change.value;
  }

  void apply(const change::RemoveProperty& change) {
    const std::string key = normalizeConfigKey(change.key);
    if (key == configs::kMaxColumnId.key) throw errors::cannotModifyTableProperty(key);
    addToList("UNSET TBLPROPERTIES", "properties", quoteJson(key));
    operation_.parameters["ifExists"] = "true";
    if (key == "comment") metadata_.description.reset();
    metadata_.configuration.erase(key);
  }

  void apply(const change::AddColumn& change) {
    columns_.apply(change);
    NameParts path = change.parent;
    path.push_back(change.column.name);
    JsonObject entry;
    entry.set("column", describeField(path));
    if (change.position) entry.set("position", quoteJson(describePosition(*change.position)));
    addToList("ADD COLUMNS", "columns", entry.toString());
  }

  void apply(const change::RenameColumn& change) {
    columns_.apply(change);
    NameParts renamed = change.path;
    renamed.back() = change.newName;
    operation_ = {"RENAME COLUMN",
                  {{"oldColumnPath", dotted(change.path)}, {"newColumnPath", dotted(renamed)}}};
  }

  void apply(const change::DeleteColumn& change) {
    columns_.apply(change);
    for (const NameParts& column : table_.clusteringColumns()) {
      if (leadsTo(change.path, column)) throw errors::dropClusteringColumn(quoteNameParts(column));
    }
    addToList("DROP COLUMNS", "columns", quoteJson(dotted(change.path)));
  }

  /// The other changes of a column.
  void apply(const auto& change) {
    columns_.apply(change);
    operation_.name = "CHANGE COLUMN";
    operation_.parameters["column"] = describeField(change.path);
    if constexpr (requires { change.position; }) {
      operation_.parameters["position"] = describePosition(change.position);
    }
  }

  void apply(const change::AddConstraint& change) {
    const auto& [name, condition] = change.constraint;
    const auto [known, isNew] = metadata_.configuration.emplace(constraintKey(name), condition);
    if (!isNew) throw errors::constraintAlreadyExists(name, known->second);
    operation_ = {"ADD CONSTRAINT", {{"name", name}, {"expr", condition}}};
    result_.readsRows = true;
  }

  void apply(const change::DropConstraint& change) {
    const auto dropped = metadata_.configuration.extract(constraintKey(change.name));
    if (!dropped) throw errors::constraintDoesNotExist(change.name);
    operation_ = {"DROP CONSTRAINT",
                  {{"name", change.name}, {"expr", dropped.mapped()}, {"existed", "true"}}};
  }

  void apply(const change::AddPartitionField& /*change*/) { refusePartitionChange(); }
  void apply(const change::DropPartitionField& /*change*/) { refusePartitionChange(); }

  void apply(const change::ClusterBy& change) {
    if (!metadata_.partitionColumns.empty()) throw errors::clusterByOnPartitionedTable();
    operation_ = {"CLUSTER BY",
                  {{"oldClusteringColumns", describeColumns(table_.clusteringColumns())},
                   {"newClusteringColumns", describeColumns(change.columns)}}};
    if (!change.columns.empty() || isFeatureSupported(before_.protocol, "clustering")) {
      clusterBy_ = change.columns;
    }
  }

  StagedChange finish() && {
    const std::string& path = table_.log()->dataPath();
    mapNewColumns();
    const Schema stored = schema_.toSchema();
    metadata_.schemaString = typeToJson(DataType::structOf(stored));
    Protocol protocol = upgradeProtocol(before_.protocol, metadata_, stored);
    if (clusterBy_) {
      protocol = withFeature(protocol, "clustering");
    } else if (isFeatureSupported(protocol, "clustering") &&
               !isFeatureSupported(before_.protocol, "clustering")) {
      throw errors::clusteringAsProperty();
    }
    result_.definition = TableDefinition::of(protocol, metadata_, path);
    checkNewDefinition(*result_.definition, before_.schema);
    checkWritable(*result_.definition, path);
    if (clusterBy_) result_.domains = {clusteringDomain(*result_.definition, *clusterBy_)};
    if (result_.kind == StagedChange::Kind::kAlter) result_.operation = std::move(operation_);
    return std::move(result_);
  }

 private:
  [[noreturn]] static void refusePartitionChange() {
    throw errors::operationNotAllowed("a change of their partitioning");
  }

  static std::string describePosition(const change::ColumnPosition& position) {
    return position.after ? "AFTER " + *position.after : "FIRST";
  }

  std::string describeField(const NameParts& path) {
    const FieldTree& field = *schema_.find(path);
    return fieldToJson(
        {dotted(path), field.dataType(), field.nullable, Metadata(field.metadata.toString())});
  }

  void addToList(std::string name, const std::string& parameter, std::string element) {
    operation_.name = std::move(name);
    std::optional<std::string>& list = operation_.parameters[parameter];
    std::vector<std::string> elements = jsonElements(list.value_or(""));
    elements.push_back(std::move(element));
    list = jsonArray(elements);
  }

  void addToMember(std::string name, const std::string& parameter, std::string_view key,
                   std::string_view value) {
    operation_.name = std::move(name);
    std::optional<std::string>& text = operation_.parameters[parameter];
    text = text.and_then(JsonObject::parse)
               .value_or(JsonObject())
               .set(key, quoteJson(value))
               .toString();
  }

  /// Mapping can begin by name, under the names that the files have. Any other change of its mode
  /// would need new files.
  void mapNewColumns() {
    const ColumnMappingMode mode = columnMappingModeOf(metadata_.configuration);
    const bool begins = before_.mappingMode == ColumnMappingMode::kNone;
    if (mode != before_.mappingMode && !(begins && mode == ColumnMappingMode::kName)) {
      throw errors::changeColumnMappingMode(
          configs::kColumnMappingMode.from(before_.configuration()),
          configs::kColumnMappingMode.from(metadata_.configuration));
    }
    if (mode != ColumnMappingMode::kNone)
      assignColumnMapping(schema_, metadata_.configuration, begins);
  }

  const DeltaTableV2& table_;
  const TableDefinition& before_;
  TableMetadata metadata_;
  FieldTree schema_;
  ColumnChanges columns_;
  std::optional<std::vector<NameParts>> clusterBy_;
  Operation operation_;
  StagedChange result_;
};

}  // namespace

StagedChange stageAlteration(const DeltaTableV2& table, const TableChanges& changes) {
  checkWritable(*table.definition(), table.location());
  Alteration alteration(table);
  for (const TableChange& change : changes) {
    std::visit([&](const auto& typed) { alteration.apply(typed); }, change);
  }
  return std::move(alteration).finish();
}

}  // namespace cerium::delta
