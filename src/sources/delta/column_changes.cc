#include "sources/delta/column_changes.h"

#include <absl/strings/str_join.h>

#include "sources/delta/column_mapping.h"
#include "sources/delta/constraints.h"
#include "sources/delta/delta_configs.h"
#include "sources/delta/schema_errors.h"
#include "sources/delta/statistics_collection.h"
#include "sources/delta/table_features.h"
#include "sources/delta/type_widening.h"

namespace cerium::delta {
namespace {

void insertField(FieldTree& parent, FieldTree field,
                 const std::optional<change::ColumnPosition>& position) {
  auto place = position ? parent.children.begin() : parent.children.end();
  if (position && position->after) {
    const FieldTree* sibling = parent.findChild(*position->after);
    if (sibling == nullptr) throw errors::columnNotFoundInSchema(*position->after);
    place += sibling - parent.children.data() + 1;
  }
  parent.children.insert(place, std::move(field));
}

FieldTree takeField(FieldTree& parent, FieldTree& field) {
  const auto place = parent.children.begin() + (&field - parent.children.data());
  FieldTree taken = std::move(field);
  parent.children.erase(place);
  return taken;
}

/// Whether every value of a string field fits the new type as it is.
bool holdsSameStrings(const FieldTree& field, const DeclaredType& type) {
  if (!type.maxLength) return true;
  if (type.padded) return field.padded && field.maxLength == type.maxLength;
  return field.maxLength && *field.maxLength <= *type.maxLength;
}

}  // namespace

void ColumnChanges::apply(const change::AddColumn& change) {
  const CatalogColumn& column = change.column;
  if (!column.nullable) throw errors::operationNotAllowed("NOT NULL in ALTER TABLE ADD COLUMNS");
  if (column.defaultValue) throw errors::defaultInAddColumn(column.name);
  if (column.generationExpression) throw errors::operationNotAllowed("adding a generated column");
  FieldTree& parent = fieldAt(change.parent);
  if (!parent.isStruct()) throw errors::addColumnParentNotStruct(quoteNameParts(change.parent));
  if (parent.findChild(column.name)) throw errors::duplicateColumn("ADDING_COLUMNS", column.name);
  FieldTree field = FieldTree::of(column);
  field.removeInternalMetadata();
  insertField(parent, std::move(field), change.position);
}

void ColumnChanges::apply(const change::RenameColumn& change) {
  if (!mapsColumns()) throw errors::renameNeedsColumnMapping();
  if (!parentOf(change.path).isStruct()) {
    throw errors::operationNotAllowed("renaming a part of an array or a map");
  }
  checkIsIndependent(change.path);
  for (std::string& name : metadata_.partitionColumns) {
    if (leadsTo(change.path, {&name, 1})) name = change.newName;
  }
  updateStatsColumns(change.path, change.newName);
  fieldAt(change.path).name = change.newName;
}

void ColumnChanges::apply(const change::DeleteColumn& change) {
  const std::string name = quoteNameParts(change.path);
  if (!mapsColumns()) throw errors::dropNeedsColumnMapping();
  FieldTree& parent = parentOf(change.path);
  if (!parent.isStruct()) throw errors::dropFromNonStruct(name);
  for (const std::string& partition : metadata_.partitionColumns) {
    if (leadsTo(change.path, {&partition, 1})) throw errors::dropPartitionColumn(name);
  }
  if (parent.children.size() == 1) throw errors::dropOnlyField(name);
  checkIsIndependent(change.path);
  updateStatsColumns(change.path, std::nullopt);
  takeField(parent, fieldAt(change.path));
}

void ColumnChanges::apply(const change::UpdateColumnType& change) {
  FieldTree& field = fieldAt(change.path);
  const DataType from = field.dataType();
  const DataType& to = change.type.dataType;
  const bool widens = from != to && isWideningAllowed(protocol_, from, to) &&
                      configs::kTypeWidening.from(metadata_.configuration);
  // Parquet stores all up to INT alike, so mergeSchema widens those without the feature.
  const bool isStoredAlike =
      from.isIntegral() && from.kind() < to.kind() && to.kind() <= TypeKind::kInteger;
  const bool keepsValues =
      isStoredAlike || (from == to && (!to.isString() || holdsSameStrings(field, change.type)));
  if ((!widens && !keepsValues && from != kNullType) ||
      (widens && field.metadata.find(keys::kGenerationExpression))) {
    throw errors::unsupportedColumnChange(quoteNameParts(change.path), field.declaredType().sql(),
                                          change.type.sql());
  }
  if (widens || (isStoredAlike && isFeatureSupported(protocol_, "typeWidening"))) {
    checkIsIndependent(change.path);
    const std::span<const std::string> path = change.path;
    size_t depth = path.size();
    while (!fieldAt(path.first(depth - 1)).isStruct()) --depth;
    recordTypeChange(fieldAt(path.first(depth)), path.subspan(depth), from, to);
  }
  if (from.isNested()) return;
  FieldTree changed = FieldTree::of(CatalogColumn{field.name, change.type, field.nullable});
  changed.metadata = field.metadata;
  field = std::move(changed);
}

void ColumnChanges::apply(const change::UpdateColumnNullability& change) {
  FieldTree& field = fieldAt(change.path);
  if (field.nullable && !change.nullable) {
    throw errors::operationNotAllowed("making a column NOT NULL");
  }
  field.nullable = change.nullable;
}

void ColumnChanges::apply(const change::UpdateColumnComment& change) {
  if (!parentOf(change.path).isStruct()) {
    throw errors::commentOnCollectionPart(quoteNameParts(change.path));
  }
  fieldAt(change.path).metadata.set(keys::kComment, quoteJson(change.comment));
}

void ColumnChanges::apply(const change::UpdateColumnPosition& change) {
  FieldTree& parent = parentOf(change.path);
  if (!parent.isStruct()) throw errors::operationNotAllowed("moving a part of an array or a map");
  FieldTree& field = fieldAt(change.path);
  if (change.position.after && parent.findChild(*change.position.after) == &field) return;
  insertField(parent, takeField(parent, field), change.position);
}

void ColumnChanges::apply(const change::UpdateColumnDefault& change) {
  if (change.path.size() > 1)
    throw errors::operationNotAllowed("defaults for the fields of structs");
  JsonObject& metadata = fieldAt(change.path).metadata;
  if (change.value) {
    metadata.set(keys::kDefault, quoteJson(*change.value));
  } else {
    metadata.erase(keys::kDefault);
  }
}

FieldTree& ColumnChanges::fieldAt(std::span<const std::string> path) const {
  FieldTree* field = schema_.find(path);
  if (field == nullptr) throw errors::columnNotFoundInSchema(absl::StrJoin(path, "."));
  return *field;
}

FieldTree& ColumnChanges::parentOf(const NameParts& path) const {
  return fieldAt(std::span(path).first(path.size() - 1));
}

bool ColumnChanges::mapsColumns() const {
  return columnMappingModeOf(metadata_.configuration) != ColumnMappingMode::kNone;
}

void ColumnChanges::checkIsIndependent(const NameParts& path) const {
  checkNothingDependsOn(path, metadata_.configuration, schema_, conf_);
}

void ColumnChanges::updateStatsColumns(const NameParts& path,
                                       const std::optional<std::string>& newName) {
  std::optional<std::vector<NameParts>> columns = configuredStatsColumns(metadata_.configuration);
  if (!columns) return;
  std::vector<std::string> names;
  for (NameParts& column : *columns) {
    if (leadsTo(path, column)) {
      if (!newName) continue;
      column[path.size() - 1] = *newName;
    }
    names.push_back(quoteNameParts(column));
  }
  metadata_.configuration[std::string(configs::kStatsColumns.key)] = absl::StrJoin(names, ",");
}

}  // namespace cerium::delta
