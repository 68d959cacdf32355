#pragma once

#include "catalyst/connector/table_change.h"
#include "sources/iceberg/catalog/metadata_builder.h"
#include "sources/iceberg/table_metadata.h"

namespace cerium::iceberg {

/// Changes how a table's new files are partitioned. The table outlives it.
class PartitionSpecUpdate {
 public:
  explicit PartitionSpecUpdate(const TableMetadata& table);

  void apply(const change::AddPartitionField& change);
  void apply(const change::DropPartitionField& change);
  void commit(MetadataBuilder& builder) const;

 private:
  PartitionField newField(PartitionField field, bool isNamed);

  const TableMetadata& table_;
  PartitionSpec spec_;
  int32_t lastPartitionId_;
};

/// That of a new table.
PartitionSpec newPartitionSpec(const Schema& schema, const Transforms& transforms);

/// The spec, with the ids that its fields have had in the table that it replaces.
PartitionSpec reassignPartitionIds(PartitionSpec spec, const TableMetadata& table);

/// Raises if a new schema gives a column the name of a partition field that reads another. Java
/// cannot load such a table, even if only an old spec has the field.
void checkPartitionNames(const TableMetadata& table, const Schema& schema);

}  // namespace cerium::iceberg
