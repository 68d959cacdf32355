#include "sources/delta/table_definition.h"

#include <fmt/format.h>

#include "sources/delta/column_mapping.h"
#include "sources/delta/log_errors.h"
#include "sources/delta/table_features.h"
#include "sources/delta/type_widening.h"
#include "text/json/data_type_json.h"
#include "text/json/metadata_json.h"

namespace cerium::delta {
namespace {

Schema parseSchemaString(const std::string& text, const std::string& table) {
  if (text.empty()) return {};
  const std::optional<DataType> type = dataTypeFromJson(text);
  if (!type || !type->is(TypeKind::kStruct)) {
    throw errors::damagedLogFile(
        table,
        fmt::format("its schema is damaged, or has a type that Cerium lacks: {:.500}", text));
  }
  return type->fields();
}

}  // namespace

TableDefinitionPtr TableDefinition::of(Protocol protocol, TableMetadata metadata,
                                       const std::string& table) {
  checkReadable(protocol, table);
  if (metadata.format.provider != "parquet") {
    throw errors::notImplemented(fmt::format("Delta tables of {} files", metadata.format.provider));
  }
  TableDefinition result{std::move(protocol), std::move(metadata)};
  result.schema = parseSchemaString(result.metadata.schemaString, table);
  checkTypeChanges(result.schema);
  if (result.protocol.minReaderVersion == 2 ||
      isFeatureSupported(result.protocol, "columnMapping")) {
    result.mappingMode = columnMappingModeOf(result.configuration());
  }
  for (const std::string& name : result.metadata.partitionColumns) {
    const StructField* column = findField(result.schema, {&name, 1});
    if (column == nullptr || column->type.isNested()) {
      throw errors::damagedLogFile(table,
                                   fmt::format("it has no column `{}` to be partitioned by", name));
    }
    result.partitionColumns.push_back(column - result.schema.data());
  }
  FieldTree visible = FieldTree::of(result.schema);
  visible.removeInternalMetadata();
  result.fileSchema = std::make_shared<const FileSchema>(
      FileSchema{.schema = visible.toSchema(),
                 .mappings = fieldMappingsOf(result),
                 .ignoresCase = true,
                 .followsFileSettings = true,
                 .matchesIds = result.mappingMode == ColumnMappingMode::kId});
  return std::make_shared<const TableDefinition>(std::move(result));
}

std::string TableDefinition::physicalName(const StructField& field) const {
  if (mappingMode == ColumnMappingMode::kNone) return field.name;
  return metadataMember(field.metadata, keys::kPhysicalName).value_or(field.name);
}

Schema TableDefinition::partitionSchema() const {
  Schema columns;
  for (const size_t column : partitionColumns) columns.push_back(fileSchema->schema[column]);
  return columns;
}

}  // namespace cerium::delta
