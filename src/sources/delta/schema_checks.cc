#include "sources/delta/schema_checks.h"

#include <absl/strings/ascii.h>

#include "sources/delta/column_mapping.h"
#include "sources/delta/delta_configs.h"
#include "sources/delta/schema_errors.h"
#include "sources/delta/statistics_collection.h"
#include "sources/delta/table_features.h"
#include "sources/source_errors.h"

namespace cerium::delta {
namespace {

bool isStorable(const DataType& type) {
  return !type.isAnsiInterval() && !type.is(TypeKind::kCalendarInterval) &&
         !type.is(TypeKind::kTime);
}

/// The field as it was, whatever its name was then. Null if it is new.
const StructField* earlierField(const TableDefinition& table, const Schema& before,
                                const StructField& field) {
  const auto found =
      std::ranges::find(before, table.physicalName(field),
                        [&](const StructField& each) { return table.physicalName(each); });
  return found == before.end() ? nullptr : &*found;
}

void checkFields(const TableDefinition& table, const DataType& parent, const Schema& before,
                 const NameParts& parentPath, bool isInCollection) {
  const bool isStruct = parent.is(TypeKind::kStruct);
  std::set<std::string> names;
  for (const StructField& field : parent.fields()) {
    NameParts path = parentPath;
    path.push_back(field.name);
    const std::string name = quoteNameParts(path);
    if (!names.insert(absl::AsciiStrToLower(field.name)).second) {
      throw errors::duplicateColumn("METADATA_UPDATE", name);
    }
    const StructField* earlier = earlierField(table, before, field);
    if (!earlier && table.mappingMode == ColumnMappingMode::kNone &&
        field.name.find_first_of(" ,;{}()\n\t=") != std::string::npos) {
      throw errors::invalidCharactersInColumnName(name);
    }
    if (!isStorable(field.type)) throw errors::unsupportedDataType(name, field.type);
    if (field.type == kNullType && (isInCollection || !isStruct)) {
      throw errors::nullTypeInCollection(quoteNameParts({path.front()}));
    }
    if (!earlier && isStruct && isInCollection && !field.nullable) {
      throw errors::nestedNotNullConstraint(name);
    }
    checkFields(table, field.type, earlier ? earlier->type.fields() : Schema(), path,
                isInCollection || !isStruct);
  }
}

void checkColumns(const TableDefinition& table) {
  const bool hasChangeFeed = isFeatureEnabled(table, "changeDataFeed");
  for (const StructField& column : table.schema) {
    const std::string name = absl::AsciiStrToLower(column.name);
    if (hasChangeFeed &&
        (name == "_change_type" || name == "_commit_version" || name == "_commit_timestamp")) {
      throw errors::reservedChangeColumn(column.name);
    }
    if (hasMetadata(column, keys::kGenerationExpression) &&
        column.type.contains(TypeKind::kVariant)) {
      throw errors::generatedVariantColumn(column.name);
    }
    if (hasMetadata(column, keys::kDefault) &&
        !isFeatureSupported(table.protocol, "allowColumnDefaults")) {
      throw errors::defaultsNotEnabled(column.name);
    }
  }
}

void checkStatsColumns(const TableDefinition& table) {
  for (const NameParts& path :
       configuredStatsColumns(table.configuration()).value_or(std::vector<NameParts>())) {
    if (findField(table.schema, path) == nullptr) {
      throw errors::columnNotFoundInSchema(quoteNameParts(path));
    }
    if (findField(table.partitionSchema(), path) != nullptr) {
      throw errors::statsOfPartitionColumn(quoteNameParts(path));
    }
  }
}

}  // namespace

void checkNewDefinition(const TableDefinition& table, const Schema& before) {
  checkFields(table, DataType::structOf(table.schema), before, {}, /*isInCollection=*/false);
  checkColumns(table);
  checkStatsColumns(table);
  if (!table.schema.empty() && table.partitionColumns.size() == table.schema.size()) {
    throw errors::allColumnsArePartitions();
  }
}

}  // namespace cerium::delta
