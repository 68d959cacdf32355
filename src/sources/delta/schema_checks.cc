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

void checkFields(const TableDefinition& table, const DataType& parent, const NameParts& parentPath,
                 bool isInCollection) {
  const bool isStruct = parent.is(TypeKind::kStruct);
  std::set<std::string> names;
  for (const StructField& field : parent.fields()) {
    NameParts path = parentPath;
    path.push_back(field.name);
    const std::string name = quoteNameParts(path);
    if (!names.insert(absl::AsciiStrToLower(field.name)).second) {
      throw errors::duplicateColumn("METADATA_UPDATE", name);
    }
    if (table.mappingMode == ColumnMappingMode::kNone &&
        field.name.find_first_of(" ,;{}()\n\t=") != std::string::npos) {
      throw errors::invalidCharactersInColumnName(name);
    }
    if (!isStorable(field.type)) throw errors::unsupportedDataType(name, field.type);
    if (field.type == kNullType && (isInCollection || !isStruct)) {
      throw errors::nullTypeInCollection(quoteNameParts({path.front()}));
    }
    if (isStruct && isInCollection && !field.nullable) throw errors::nestedNotNullConstraint(name);
    checkFields(table, field.type, path, isInCollection || !isStruct);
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

void checkNewDefinition(const TableDefinition& table) {
  checkFields(table, DataType::structOf(table.schema), {}, /*isInCollection=*/false);
  checkColumns(table);
  checkStatsColumns(table);
  if (!table.schema.empty() && table.partitionColumns.size() == table.schema.size()) {
    throw errors::allColumnsArePartitions();
  }
}

}  // namespace cerium::delta
