#pragma once

#include "catalyst/connector/table_change.h"
#include "sources/iceberg/catalog/metadata_builder.h"
#include "sources/iceberg/table_metadata.h"

namespace cerium::iceberg {

/// Changes a table's columns in the ways that leave its files as they are. The table outlives it.
class SchemaUpdate {
 public:
  explicit SchemaUpdate(const TableMetadata& table);

  void apply(const change::AddColumn& change);
  void apply(const change::RenameColumn& change);
  void apply(const change::DeleteColumn& change);
  void apply(const change::UpdateColumnType& change);
  void apply(const change::UpdateColumnNullability& change);
  void apply(const change::UpdateColumnComment& change);
  void apply(const change::UpdateColumnPosition& change);
  void apply(const change::UpdateColumnDefault& change);

  const Schema& schema() const { return schema_; }
  /// With the name mapping, and the properties that name columns.
  void commit(MetadataBuilder& builder) const;

 private:
  using Fields = std::vector<NestedField>;

  NestedField& find(std::span<const std::string> path);
  Fields& fieldsOf(std::span<const std::string> parent, const NameParts& column);
  void checkUsers() const;
  void renameProperties(MetadataBuilder& builder) const;

  const TableMetadata& table_;
  Schema schema_;
  int32_t lastColumnId_;
};

/// Whether files of the first primitive can be read as the second, which may be the same.
bool isPromotionAllowed(const Type& from, const Type& to);

/// Raises for a type that the format version lacks, or that Cerium cannot write.
void checkTypes(const Schema& schema, int formatVersion);

}  // namespace cerium::iceberg
