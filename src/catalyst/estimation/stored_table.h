#pragma once

#include "catalyst/plans/cached_data.h"

namespace cerium {

/// A leaf whose rows can be asked about: a table, or a cache that is built.
class StoredTable {
 public:
  /// Nothing for any other operator. The plan must outlive the result.
  static std::optional<StoredTable> of(const LogicalPlan& plan);

  const LogicalPlan& plan() const { return *plan_; }

  std::optional<double> rowCount() const;
  /// The same, or else a guess from the size.
  double estimateRowCount() const;
  ColumnStat columnStat(size_t column) const;
  /// Null if it cannot be read, or the column is not the table's.
  VectorPtr sample(const AttributeReference& column) const;

 private:
  StoredTable(const LogicalPlan& plan, const BaseRelation* files, CachedRowsPtr rows)
      : plan_(&plan), files_(files), rows_(std::move(rows)) {}

  /// The place in the table's schema of a column of the plan, if it has one.
  std::optional<size_t> placeInTable(size_t column) const;

  const LogicalPlan* plan_;
  /// One of these is set.
  const BaseRelation* files_;
  CachedRowsPtr rows_;
};

}  // namespace cerium
