#include "sources/table/task_columns.h"

#include "sources/metadata_column.h"

namespace cerium {
namespace {

using parquet::ColumnMapping;

std::optional<ColumnMapping> constantOf(const FileScanTask& task, const std::string& name,
                                        const DataType& type) {
  if (!task.constants) return std::nullopt;
  const auto found = task.constants->find(name);
  if (found == task.constants->end()) return std::nullopt;
  return ColumnMapping::ofConstant(pruneValue(found->second, type));
}

ColumnMapping fileMetadataOf(const DataFile& file, const DataType& type) {
  if (type.fields().empty()) return ColumnMapping::ofConstant(Value::ofNested(type, {}));
  ColumnMapping metadata{type};
  for (const StructField& field : type.fields()) {
    metadata.children.push_back(field.name == kRowIndexField
                                    ? ColumnMapping::ofRowIndex()
                                    : ColumnMapping::ofConstant(metadataField(field, file)));
  }
  return metadata;
}

}  // namespace

std::optional<ColumnMapping> TaskColumns::supplied(const FileScanTask& task,
                                                   const StructField& column) const {
  const std::string& name = column.name;
  if (auto constant = constantOf(task, name, column.type)) return constant;
  if (std::ranges::contains(schema->schema, name, &StructField::name)) return std::nullopt;
  if (name == kRowIdPosition || name == places.position) return ColumnMapping::ofRowIndex();
  if (name == kRowIdFile || name == places.file) {
    return ColumnMapping::ofConstant(Value::ofString(task.file.path));
  }
  if (name == places.fileMetadata) return fileMetadataOf(task.file, column.type);
  throw errors::internal(fmt::format("A table has no column `{}` to scan", name));
}

std::optional<ColumnMapping> TaskColumns::suppliedKey(const FileScanTask& task,
                                                      const FileSchema& keys, size_t column) const {
  // Another column may since have taken the key's name.
  const std::optional<int32_t>& id = keys.mappings[column].id;
  const auto same = std::ranges::find(schema->mappings, id, &FieldMapping::id);
  if (id && same == schema->mappings.end()) return std::nullopt;
  const StructField& key = keys.schema[column];
  return constantOf(task, id ? schema->schema[same - schema->mappings.begin()].name : key.name,
                    key.type);
}

}  // namespace cerium
