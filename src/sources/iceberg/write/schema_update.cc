#include "sources/iceberg/write/schema_update.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sources/iceberg/metadata_json.h"
#include "sources/iceberg/spark_schema.h"
#include "sources/iceberg/write/mapping_update.h"
#include "sources/iceberg/write/metrics_config.h"
#include "sources/iceberg/write/partition_spec_update.h"
#include "sources/iceberg/write/table_properties.h"
#include "sources/iceberg/write/write_errors.h"

namespace cerium::iceberg {
namespace {

Error invalidChange(std::span<const std::string> path, std::string_view reason) {
  return errors::invalidIcebergSchemaChange(fmt::to_string(fmt::join(path, ".")), reason);
}

std::span<const std::string> parentOf(const NameParts& path) {
  return std::span(path).first(path.size() - 1);
}

void insertAt(std::vector<NestedField>& fields, NestedField field,
              const std::optional<change::ColumnPosition>& position) {
  auto place = position ? fields.begin() : fields.end();
  if (position && position->after) {
    place = std::ranges::find(fields, *position->after, &NestedField::name);
    if (place == fields.end()) {
      throw errors::invalidIcebergSchemaChange(
          field.name,
          fmt::format("there is no other column {} for it to follow", *position->after));
    }
    ++place;
  }
  fields.insert(place, std::move(field));
}

}  // namespace

bool isPromotionAllowed(const Type& from, const Type& to) {
  if (from.is(TypeId::kDecimal) && to.is(TypeId::kDecimal)) {
    return from.scale == to.scale && from.precision <= to.precision;
  }
  return from == to || (from.is(TypeId::kInteger) && to.is(TypeId::kLong)) ||
         (from.is(TypeId::kFloat) && to.is(TypeId::kDouble));
}

void checkTypes(const Schema& schema, int formatVersion) {
  forEachField(schema.columns, [&](const NestedField& field) {
    const bool isUnknown = field.type.is(TypeId::kUnknown);
    if (!isUnknown && !field.type.is(TypeId::kVariant)) return;
    const std::string what = fmt::format("the type {} of the column {}", field.type.toString(),
                                         schema.findColumnName(field.id));
    if (formatVersion < 3) {
      throw errors::unsupportedByIceberg(
          fmt::format("{} in format version {}", what, formatVersion));
    }
    if (isUnknown) throw errors::notImplemented("writing Iceberg tables with " + what);
  });
}

SchemaUpdate::SchemaUpdate(const TableMetadata& table)
    : table_(table), schema_(table.schema()), lastColumnId_(table.lastColumnId) {}

NestedField& SchemaUpdate::find(std::span<const std::string> path) {
  NestedField* field = nullptr;
  for (const std::string& name : path) {
    if (field && field->type.is(TypeId::kMap) && name == "key") {
      throw invalidChange(path, "the keys of a map cannot change");
    }
    Fields& fields = field ? field->type.fields : schema_.columns;
    const auto found = std::ranges::find(fields, name, &NestedField::name);
    if (found == fields.end()) throw invalidChange(path, "there is no such column");
    field = &*found;
  }
  return *field;
}

SchemaUpdate::Fields& SchemaUpdate::fieldsOf(std::span<const std::string> parent,
                                             const NameParts& column) {
  if (parent.empty()) return schema_.columns;
  Type& type = find(parent).type;
  if (!type.is(TypeId::kStruct)) throw invalidChange(column, "it is no field of a struct");
  return type.fields;
}

void SchemaUpdate::apply(const change::AddColumn& change) {
  NameParts path = change.parent;
  path.push_back(change.column.name);
  if (change.column.defaultValue) throw errors::unsupportedByIceberg("setting default values");
  if (!change.column.nullable) {
    throw invalidChange(path, "the rows so far have no value for a required column");
  }
  Fields& fields = fieldsOf(change.parent, path);
  if (std::ranges::contains(fields, change.column.name, &NestedField::name)) {
    throw invalidChange(path, "it exists already");
  }
  insertAt(fields, fromCatalogColumns({change.column}, lastColumnId_).front(), change.position);
}

void SchemaUpdate::apply(const change::RenameColumn& change) {
  const Fields& fields = fieldsOf(parentOf(change.path), change.path);
  NestedField& field = find(change.path);
  if (field.name != change.newName &&
      std::ranges::contains(fields, change.newName, &NestedField::name)) {
    throw invalidChange(change.path, fmt::format("there is a column {} already", change.newName));
  }
  field.name = change.newName;
}

void SchemaUpdate::apply(const change::DeleteColumn& change) {
  const int32_t id = find(change.path).id;
  std::erase_if(fieldsOf(parentOf(change.path), change.path),
                [&](const NestedField& field) { return field.id == id; });
}

void SchemaUpdate::apply(const change::UpdateColumnType& change) {
  NestedField& field = find(change.path);
  int32_t unusedId = 0;
  const Type type = fromSparkType(change.type.dataType, unusedId);
  if (type.isNested() || !isPromotionAllowed(field.type, type)) {
    throw invalidChange(change.path, fmt::format("its type cannot change from {} to {}",
                                                 field.type.toString(), type.toString()));
  }
  field.type = type;
}

void SchemaUpdate::apply(const change::UpdateColumnNullability& change) {
  NestedField& field = find(change.path);
  if (!change.nullable && !field.required) {
    throw invalidChange(change.path, "an optional column cannot become required");
  }
  field.required = !change.nullable;
}

void SchemaUpdate::apply(const change::UpdateColumnComment& change) {
  find(change.path).doc = change.comment;
}

void SchemaUpdate::apply(const change::UpdateColumnPosition& change) {
  NestedField field = find(change.path);
  apply(change::DeleteColumn{change.path});
  insertAt(fieldsOf(parentOf(change.path), change.path), std::move(field), change.position);
}

void SchemaUpdate::apply(const change::UpdateColumnDefault& /*change*/) {
  throw errors::unsupportedByIceberg("setting default values");
}

/// Java cannot load a table whose spec, sort order or identifier has lost its column.
void SchemaUpdate::checkUsers() const {
  const auto fail = [&](int32_t id, std::string_view reason) {
    throw errors::invalidIcebergSchemaChange(table_.schema().findColumnName(id), reason);
  };
  for (const PartitionField& field : table_.spec().fields) {
    if (field.transform.is(Transform::Kind::kVoid) || schema_.findField(field.sourceId)) continue;
    fail(field.sourceId, fmt::format("the partition field {} reads it", field.name));
  }
  for (const SortOrder& order : table_.sortOrders) {
    if (order.orderId != table_.defaultSortOrderId) continue;
    for (const SortField& field : order.fields) {
      if (!schema_.findField(field.sourceId)) fail(field.sourceId, "the table is sorted by it");
    }
  }
  for (const int32_t id : schema_.identifierFieldIds) {
    const FieldPath path = schema_.pathTo(id);
    if (path.empty() || !std::ranges::all_of(path, &NestedField::required)) {
      fail(id, "it identifies the table's rows");
    }
  }
  checkPartitionNames(table_, schema_);
}

void SchemaUpdate::renameProperties(MetadataBuilder& builder) const {
  const Schema& before = table_.schema();
  Properties renamed;
  forEachField(before.columns, [&](const NestedField& field) {
    const std::string oldName = before.findColumnName(field.id);
    const std::string newName = schema_.findColumnName(field.id);
    if (oldName == newName) return;
    for (const std::string& prefix : {std::string(kColumnMetricsPrefix),
                                      {"write.parquet.bloom-filter-enabled.column."},
                                      {"write.parquet.stats-enabled.column."}}) {
      const auto found = table_.properties.find(prefix + oldName);
      if (found == table_.properties.end()) continue;
      builder.removeProperty(found->first);
      if (!newName.empty()) renamed[prefix + newName] = found->second;
    }
  });
  builder.setProperties(renamed);
}

void SchemaUpdate::commit(MetadataBuilder& builder) const {
  if (schema_.sameSchema(table_.schema())) return;
  checkTypes(schema_, table_.formatVersion);
  checkUsers();
  builder.setCurrentSchema(toJson(schema_));
  renameProperties(builder);
  if (const auto text = PropertyReader(table_.properties).text(kNameMappingProperty)) {
    const NameMapping mapping = updateMapping(parseNameMapping(*text), table_.schema(), schema_);
    builder.setProperties({{kNameMappingProperty, formatNameMapping(mapping)}});
  }
}

}  // namespace cerium::iceberg
