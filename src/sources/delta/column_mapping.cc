#include "sources/delta/column_mapping.h"

#include <absl/strings/match.h>
#include <absl/strings/numbers.h>

#include "sources/delta/delta_configs.h"
#include "sources/delta/schema_errors.h"
#include "sources/table/uuid.h"
#include "text/json/metadata_json.h"

namespace cerium::delta {
namespace {

std::vector<FieldMapping> mappingsOf(const TableDefinition& table, const DataType& type) {
  const bool isMapped = table.mappingMode != ColumnMappingMode::kNone && type.is(TypeKind::kStruct);
  std::vector<FieldMapping> mappings;
  for (const StructField& field : type.fields()) {
    FieldMapping mapping{.names = {field.name}, .children = mappingsOf(table, field.type)};
    if (isMapped) {
      int32_t id = 0;
      if (!absl::SimpleAtoi(metadataMember(field.metadata, keys::kColumnId).value_or(""), &id) ||
          !hasMetadata(field, keys::kPhysicalName)) {
        throw errors::missingColumnMapping(field.name);
      }
      mapping.names = {table.physicalName(field)};
      mapping.id = id;
    }
    mappings.push_back(std::move(mapping));
  }
  return mappings;
}

using NameOf = absl::FunctionRef<std::string(const StructField&)>;

std::string ownName(const StructField& field) { return field.name; }

const StructField* findNamed(const Schema& fields, std::string_view name, NameOf nameOf) {
  const auto found = std::ranges::find_if(fields, [&](const StructField& field) {
    return absl::EqualsIgnoreCase(nameOf(field), name);
  });
  return found == fields.end() ? nullptr : &*found;
}

std::optional<NameParts> translatePath(const Schema& schema, const NameParts& path, NameOf from,
                                       NameOf to) {
  NameParts translated;
  const Schema* fields = &schema;
  for (const std::string& name : path) {
    const StructField* field = fields ? findNamed(*fields, name, from) : nullptr;
    if (field == nullptr) return std::nullopt;
    translated.push_back(to(*field));
    fields = field->type.is(TypeKind::kStruct) ? &field->type.fields() : nullptr;
  }
  return translated;
}

}  // namespace

ColumnMappingMode columnMappingModeOf(const Properties& configuration) {
  const std::string mode = configs::kColumnMappingMode.from(configuration);
  if (absl::EqualsIgnoreCase(mode, "name")) return ColumnMappingMode::kName;
  return absl::EqualsIgnoreCase(mode, "id") ? ColumnMappingMode::kId : ColumnMappingMode::kNone;
}

std::vector<FieldMapping> fieldMappingsOf(const TableDefinition& table) {
  return mappingsOf(table, DataType::structOf(table.schema));
}

void assignColumnMapping(FieldTree& schema, Properties& configuration, bool keepsNames) {
  int64_t maxId = configs::kMaxColumnId.from(configuration);
  schema.forEachField([&](const NameParts&, const FieldTree& field) {
    const std::string* text = field.metadata.find(keys::kColumnId);
    if (int64_t id = 0; text && absl::SimpleAtoi(*text, &id)) maxId = std::max(maxId, id);
  });
  schema.forEachField([&](const NameParts&, FieldTree& field) {
    if (!keepsNames && field.metadata.find(keys::kColumnId)) return;
    field.metadata.set(keys::kColumnId, std::to_string(++maxId));
    field.metadata.set(keys::kPhysicalName,
                       quoteJson(keepsNames ? field.name : "col-" + Uuid::random().toString()));
  });
  configuration[std::string(configs::kMaxColumnId.key)] = std::to_string(maxId);
}

std::optional<NameParts> toPhysicalPath(const TableDefinition& table, const NameParts& path) {
  return translatePath(table.schema, path, ownName,
                       [&](const StructField& field) { return table.physicalName(field); });
}

std::optional<NameParts> toLogicalPath(const TableDefinition& table, const NameParts& path) {
  return translatePath(
      table.schema, path, [&](const StructField& field) { return table.physicalName(field); },
      ownName);
}

const StructField* findField(const Schema& schema, std::span<const std::string> path) {
  const StructField* field = path.empty() ? nullptr : findNamed(schema, path.front(), ownName);
  if (field == nullptr || path.size() == 1) return field;
  return field->type.is(TypeKind::kStruct) ? findField(field->type.fields(), path.subspan(1))
                                           : nullptr;
}

}  // namespace cerium::delta
