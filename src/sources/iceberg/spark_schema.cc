#include "sources/iceberg/spark_schema.h"

#include <fmt/format.h>

#include "sources/iceberg/default_value.h"
#include "sources/iceberg/iceberg_errors.h"
#include "sources/iceberg/single_value.h"
#include "sources/table/uuid.h"
#include "text/json/metadata_json.h"

namespace cerium::iceberg {
namespace {

/// `mapping` is that of the field's siblings, or null if the table has none.
FieldMapping toFieldMapping(const NestedField& field, const NameMapping* mapping) {
  static const MappedField kUnmapped;
  FieldMapping result{.id = field.id,
                      .names = {field.name},
                      .initialDefault = defaultValueOf(field, &NestedField::initialDefault),
                      .fixedLength = static_cast<uint32_t>(
                          field.type.is(TypeId::kUuid) ? Uuid::kSize : field.type.length)};
  if (mapping != nullptr) {
    const auto found = std::ranges::find(*mapping, field.id, &MappedField::fieldId);
    const MappedField& mapped = found == mapping->end() ? kUnmapped : *found;
    result.names = mapped.names;
    // A writer uses the first.
    std::ranges::stable_partition(result.names,
                                  [&](const auto& name) { return name == field.name; });
    mapping = &mapped.fields;
  }
  for (const NestedField& child : field.type.fields) {
    result.children.push_back(toFieldMapping(child, mapping));
  }
  return result;
}

CatalogColumn toCatalogColumn(const NestedField& field) {
  return {
      .name = field.name,
      .type = DeclaredType::of(toSparkType(field)),
      .nullable = !field.required,
      .comment = field.doc,
      .defaultValue = defaultValueOf(field, &NestedField::writeDefault).transform(&Value::sql),
      .existsDefault = defaultValueOf(field, &NestedField::initialDefault).transform(&Value::sql)};
}

std::vector<NestedField> fromSparkFields(const cerium::Schema& fields, int32_t& lastId) {
  std::vector<NestedField> result;
  for (const StructField& field : fields) {
    result.push_back({.id = ++lastId,
                      .name = field.name,
                      .required = !field.nullable,
                      .doc = commentOf(field.metadata)});
  }
  for (size_t i = 0; i < fields.size(); ++i) result[i].type = fromSparkType(fields[i].type, lastId);
  return result;
}

TypeId typeIdOf(const DataType& type) {
  switch (type.kind()) {
    case TypeKind::kNull:
      return TypeId::kUnknown;
    case TypeKind::kBoolean:
      return TypeId::kBoolean;
    case TypeKind::kByte:
    case TypeKind::kShort:
    case TypeKind::kInteger:
      return TypeId::kInteger;
    case TypeKind::kLong:
      return TypeId::kLong;
    case TypeKind::kFloat:
      return TypeId::kFloat;
    case TypeKind::kDouble:
      return TypeId::kDouble;
    case TypeKind::kDecimal:
      return TypeId::kDecimal;
    case TypeKind::kString:
      return TypeId::kString;
    case TypeKind::kBinary:
      return TypeId::kBinary;
    case TypeKind::kDate:
      return TypeId::kDate;
    case TypeKind::kTimestamp:
      return TypeId::kTimestampTz;
    case TypeKind::kTimestampNtz:
      return TypeId::kTimestamp;
    case TypeKind::kVariant:
      return TypeId::kVariant;
    case TypeKind::kArray:
      return TypeId::kList;
    case TypeKind::kMap:
      return TypeId::kMap;
    case TypeKind::kStruct:
      return TypeId::kStruct;
    default:
      throw errors::typeNotInIceberg(type.sql());
  }
}

}  // namespace

DataType toSparkType(const NestedField& field) {
  const std::vector<NestedField>& parts = field.type.fields;
  switch (field.type.id) {
    case TypeId::kTime:
    case TypeId::kUnsupported:
      throw errors::unsupportedIcebergFeature(
          fmt::format("the type {}, which `{}` has", field.type.toString(), field.name));
    case TypeId::kUuid:
      return kStringType;
    case TypeId::kVariant:
      return kVariantType;
    case TypeId::kList:
      return DataType::array(toSparkType(parts[0]), !parts[0].required);
    case TypeId::kMap:
      return DataType::map(toSparkType(parts[0]), toSparkType(parts[1]), !parts[1].required);
    case TypeId::kStruct:
      return DataType::structOf(toSchema(toCatalogColumns({.columns = parts})));
    default:
      return valueType(field.type);
  }
}

CatalogColumns toCatalogColumns(const Schema& schema) {
  CatalogColumns columns;
  for (const NestedField& field : schema.columns) columns.push_back(toCatalogColumn(field));
  return columns;
}

FileSchemaPtr toFileSchema(const std::vector<NestedField>& columns,
                           const std::optional<NameMapping>& mapping) {
  auto result = std::make_shared<FileSchema>(toSchema(toCatalogColumns({.columns = columns})));
  for (const NestedField& column : columns) {
    result->mappings.push_back(toFieldMapping(column, mapping ? &*mapping : nullptr));
  }
  return result;
}

Type fromSparkType(const DataType& type, int32_t& lastId) {
  Type result{.id = typeIdOf(type), .fields = fromSparkFields(type.fields(), lastId)};
  if (type.isDecimal()) {
    result.precision = type.precision();
    result.scale = type.scale();
  }
  return result;
}

std::vector<NestedField> fromCatalogColumns(const CatalogColumns& columns, int32_t& lastId) {
  return fromSparkFields(toSchema(columns), lastId);
}

}  // namespace cerium::iceberg
