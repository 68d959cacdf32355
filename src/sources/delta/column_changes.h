#pragma once

#include "catalyst/connector/table_change.h"
#include "sources/delta/field_tree.h"
#include "sources/delta/table_definition.h"

namespace cerium::delta {

/// Applies changes of columns to a schema, and to what else in the metadata names them.
class ColumnChanges {
 public:
  ColumnChanges(FieldTree& schema, TableMetadata& metadata, const Protocol& protocol,
                const SqlConf& conf)
      : schema_(schema), metadata_(metadata), protocol_(protocol), conf_(conf) {}

  void apply(const change::AddColumn& change);
  void apply(const change::RenameColumn& change);
  void apply(const change::DeleteColumn& change);
  void apply(const change::UpdateColumnType& change);
  void apply(const change::UpdateColumnNullability& change);
  void apply(const change::UpdateColumnComment& change);
  void apply(const change::UpdateColumnPosition& change);
  void apply(const change::UpdateColumnDefault& change);

 private:
  FieldTree& fieldAt(std::span<const std::string> path) const;
  FieldTree& parentOf(const NameParts& path) const;
  bool mapsColumns() const;
  void checkIsIndependent(const NameParts& path) const;
  /// Follows a rename in `delta.dataSkippingStatsColumns` or, with no new name, a drop.
  void updateStatsColumns(const NameParts& path, const std::optional<std::string>& newName);

  FieldTree& schema_;
  TableMetadata& metadata_;
  const Protocol& protocol_;
  const SqlConf& conf_;
};

}  // namespace cerium::delta
