#include "sources/iceberg/file_constants.h"

#include <ranges>

#include "sources/iceberg/spark_schema.h"

namespace cerium::iceberg {

UnifiedPartition::UnifiedPartition(const TableMetadata& table)
    : table_(table), fields_(table.unifiedPartitionType()) {
  // Nothing says what an unknown transform's values mean.
  std::erase_if(fields_, [](const NestedField& field) { return field.type.is(TypeId::kUnknown); });
  type_ = toSparkType({.type = {.id = TypeId::kStruct, .fields = fields_}});
}

Value UnifiedPartition::of(const ContentFile& file) const {
  if (fields_.empty()) return Value::null(type_);
  const std::vector<PartitionField>& own = table_.findSpec(file.specId)->fields;
  std::vector<Value> values;
  for (const NestedField& field : fields_) {
    const auto found = std::ranges::find(own, field.id, &PartitionField::fieldId);
    const Value value = found == own.end() ? Value() : file.partition[found - own.begin()];
    values.push_back(toSparkValue(field.type, demote(value, field.type)));
  }
  return Value::ofNested(type_, std::move(values));
}

FileConstants::FileConstants(const TableMetadata& table, const Schema& schema,
                             std::span<const std::string> names)
    : table_(table), schema_(schema) {
  // A column of the table hides a metadata column.
  const auto isNamed = [&](std::string_view name) {
    return std::ranges::contains(names, name) && !findByName(schema.columns, name);
  };
  hasSpecId_ = isNamed(kSpecIdColumn);
  hasFile_ = isNamed(kFileColumn);
  if (isNamed(kPartitionColumn)) partition_.emplace(table);
}

std::map<std::string, Value> FileConstants::of(const ContentFile& file) const {
  std::map<std::string, Value> constants;
  for (const auto& [field, value] :
       std::views::zip(table_.findSpec(file.specId)->fields, file.partition)) {
    if (!field.transform.is(Transform::Kind::kIdentity)) continue;
    const auto column = std::ranges::find(schema_.columns, field.sourceId, &NestedField::id);
    if (column == schema_.columns.end() || !field.transform.canTransform(column->type)) continue;
    constants[column->name] = toSparkValue(column->type, demote(value, column->type));
  }
  if (hasSpecId_) constants[kSpecIdColumn] = Value::ofInt(file.specId);
  if (hasFile_) constants[kFileColumn] = Value::ofString(file.path);
  if (partition_) constants[kPartitionColumn] = partition_->of(file);
  return constants;
}

}  // namespace cerium::iceberg
