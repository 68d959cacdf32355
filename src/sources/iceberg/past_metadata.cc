#include "sources/iceberg/past_metadata.h"

#include <algorithm>

#include "sources/iceberg/write/schema_update.h"

namespace cerium::iceberg {

TableMetadataPtr metadataToRead(const TableMetadataPtr& table, const Schema& past) {
  if (past.schemaId == table->currentSchemaId) return table;
  const auto stillReads = [&](const PartitionField& field) {
    const NestedField* source = past.findField(field.sourceId);
    return !source || isPromotionAllowed(source->type, table->findField(source->id)->type);
  };
  if (std::ranges::all_of(table->specs, [&](const PartitionSpec& spec) {
        return std::ranges::all_of(spec.fields, stillReads);
      })) {
    return table;
  }
  const auto copy = std::make_shared<TableMetadata>(*table);
  copy->currentSchemaId = past.schemaId;
  return copy;
}

}  // namespace cerium::iceberg
