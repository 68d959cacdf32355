#pragma once

#include "catalyst/plans/row_level_commands.h"
#include "catalyst/plans/v2_relations.h"

namespace cerium {

/// The table under the target of a DELETE, an UPDATE or a MERGE.
class RowLevelTarget {
 public:
  /// Raises unless the target has one row for each of a table that can be changed. The target of an
  /// UPDATE or a MERGE must have that table's columns too.
  explicit RowLevelTarget(const RowLevelCommand& command);

  /// `DELETE`, `UPDATE` or `MERGE`.
  std::string_view statement() const { return statement_; }
  const Ptr<DataSourceV2Relation>& relation() const { return relation_; }
  const Table& table() const { return *relation_->table; }
  /// The table's own columns as they are stored, with no padding.
  Attributes storedColumns() const;

  /// The conjuncts of a condition that the table can evaluate, in terms of the stored columns, or
  /// else TRUE. In both of these, the condition may be null.
  ExprPtr boundOf(const ExprPtr& condition) const;
  /// Whether that is all of them.
  bool canEvaluate(const ExprPtr& condition) const;

  /// The target's columns, the stored ones and the rows' ids.
  PlanPtr rowsWithIds() const;
  const AttributePtr& fileOfRow() const { return rowId_.front(); }
  const Attributes& rowId() const { return rowId_; }

 private:
  void descendTo(const LogicalPlan& plan, NameParts name);
  bool keepsColumns() const;
  Expressions filtersAmong(const ExprPtr& condition) const;

  std::string_view statement_;
  Attributes output_;
  /// What each of those is, in terms of the relation.
  Expressions definitions_;
  Ptr<DataSourceV2Relation> relation_;
  Attributes rowId_;
};

}  // namespace cerium
