#include "catalyst/catalog/metadata_columns.h"

#include <absl/strings/match.h>

#include "catalyst/plans/v2_relations.h"

namespace cerium {
namespace {

bool hasColumnNamed(const auto& columns, std::string_view name, auto nameOf) {
  return std::ranges::any_of(
      columns, [&](const std::string& each) { return absl::EqualsIgnoreCase(each, name); }, nameOf);
}

}  // namespace

bool isMetadataName(std::string_view name) {
  return absl::EndsWithIgnoreCase(name, kMetadataColumn) &&
         name.find_first_not_of('_') == name.size() - kMetadataColumn.size() + 1;
}

bool isMetadataColumn(const AttributeReference& column) {
  return isMetadataName(column.name) && column.type.is(TypeKind::kStruct) &&
         !column.type.fields().empty() && column.type.fields().front().name == "file_path";
}

bool isMetadataColumn(const AttributeReference& column, const LogicalPlan& plan) {
  if (!column.name.starts_with('_')) return false;
  return isMetadataColumn(column) ||
         plan.find<DataSourceV2Relation>([&](const DataSourceV2Relation& read) {
           return std::ranges::contains(
               read.columns | std::views::drop(read.table->schema().size()), column.exprId,
               &AttributeReference::exprId);
         }) != nullptr;
}

Ptr<LogicalRelation> withMetadataColumn(const LogicalRelation& table) {
  if (table.hasMetadataColumn()) return &table;
  const std::optional<DataType> type = table.relation->metadataType();
  if (!type) return nullptr;
  std::string name(kMetadataColumn);
  while (hasColumnNamed(table.columns, name, &AttributeReference::name)) name.insert(0, "_");
  return table.with([&](LogicalRelation& copy) {
    copy.columns.push_back(make<AttributeReference>(name, *type, /*mayBeNull=*/false));
  });
}

bool hasMetadataColumn(const DataSourceV2Relation& table, std::string_view name) {
  return hasColumnNamed(table.table->metadataColumns(), name, &StructField::name) &&
         !hasColumnNamed(table.table->schema(), name, &StructField::name);
}

Ptr<DataSourceV2Relation> withMetadataColumns(const DataSourceV2Relation& table) {
  Schema missing = table.table->metadataColumns();
  std::erase_if(missing, [&](const StructField& column) {
    return hasColumnNamed(table.columns, column.name, &AttributeReference::name);
  });
  if (missing.empty()) return &table;
  return table.with(
      [&](DataSourceV2Relation& copy) { copy.columns.append_range(toAttributes(missing)); });
}

}  // namespace cerium
