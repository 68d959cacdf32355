#pragma once

#include "catalyst/expressions/subquery.h"
#include "catalyst/plans/join_type.h"

namespace cerium {

/// Joins each row of `left` to the rows that a subquery gives for it. Its only child is `left`.
/// The join is inner, cross or left outer.
class LateralJoin final : public Node<LateralJoin, LogicalPlan> {
 public:
  PlanPtr left;
  Ptr<LateralSubquery> right;
  JoinType joinType = JoinType::kInner;
  ExprPtr condition;  ///< May be null.
  auto fields(this auto& self) {
    return std::tie(self.left, self.right, self.joinType, self.condition);
  }

  /// Whether the sides have no column in common.
  bool duplicateResolved() const;

  AttributeSet producedAttributes() const override { return right->plan->outputSet(); }

 private:
  bool isBound() const override { return duplicateResolved(); }
  std::optional<Attributes> computeOutput() const override;
  std::string argString() const override;
};

}  // namespace cerium
