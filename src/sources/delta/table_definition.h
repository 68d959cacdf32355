#pragma once

#include "catalyst/catalog/catalog_table.h"
#include "sources/delta/actions.h"
#include "sources/table/file_schema.h"

namespace cerium::delta {

enum class ColumnMappingMode : uint8_t { kNone, kName, kId };

/// What a protocol and a metadata action say, parsed.
struct TableDefinition {
  /// Raises if Cerium cannot read such a table. `table` is its path, for messages.
  static std::shared_ptr<const TableDefinition> of(Protocol protocol, TableMetadata metadata,
                                                   const std::string& table);

  Protocol protocol;
  TableMetadata metadata;
  /// With all that Delta notes in the fields' metadata.
  Schema schema;
  ColumnMappingMode mappingMode = ColumnMappingMode::kNone;
  /// Their places in the schema.
  std::vector<size_t> partitionColumns;
  /// The columns as queries see them, and as readers find them in files.
  FileSchemaPtr fileSchema;

  const Properties& configuration() const { return metadata.configuration; }
  /// The name of a field of `schema` in data files, partition values and statistics.
  std::string physicalName(const StructField& field) const;
  /// As queries see them.
  Schema partitionSchema() const;
};

using TableDefinitionPtr = std::shared_ptr<const TableDefinition>;

}  // namespace cerium::delta
