#pragma once

#include "catalyst/expressions/expression.h"
#include "catalyst/plans/logical_plan.h"

namespace cerium {

/// An expression that holds a plan. The plan is not a child, so traversals stay out of it.
class SubqueryExpression : public Expression {
 public:
  PlanPtr plan;
  /// The columns of the enclosing operator's input that the plan refers to by OuterReference. They
  /// are children, so they count among the operator's references.
  Expressions outerAttrs;
  ExprId exprId = newExprId();

  bool isCorrelated() const { return !outerAttrs.empty(); }
  ExprPtr withNewPlan(const PlanPtr& newPlan) const;
  ExprPtr withNewPlan(const PlanPtr& newPlan, const Expressions& newOuterAttrs) const;

 protected:
  using Expression::Expression;

  /// `scalar-subquery#7 [a#1 && b#2]`
  std::string label(std::string_view kind) const;

 private:
  bool isBound() const override { return plan->resolved(); }
  bool inferFoldable() const final { return false; }
  bool inferDeterministic() const final;
};

/// The one value of a plan's one column, or NULL if it has no rows. More rows are an error.
class ScalarSubquery final : public Node<ScalarSubquery, SubqueryExpression> {
 public:
  auto fields(this auto& self) { return std::tie(self.plan, self.outerAttrs, self.exprId); }

  std::string format(Notation notation) const override;

 private:
  DataType inferType() const override;
  bool inferNullable() const override { return true; }
};

class Exists final : public Node<Exists, SubqueryExpression> {
 public:
  auto fields(this auto& self) { return std::tie(self.plan, self.outerAttrs, self.exprId); }

  std::string format(Notation notation) const override;

 private:
  DataType inferType() const override { return kBooleanType; }
  bool inferNullable() const override { return false; }
};

/// `(values) IN (plan)`, with a value for each of the plan's columns.
class InSubquery final : public Node<InSubquery, SubqueryExpression> {
 public:
  Expressions values;
  auto fields(this auto& self) {
    return std::tie(self.values, self.plan, self.outerAttrs, self.exprId);
  }

  std::optional<TypeMismatch> checkInputDataTypes() const override;
  std::string format(Notation notation) const override;

 private:
  DataType inferType() const override { return kBooleanType; }
  bool inferNullable() const override;
};

/// The right side of a LateralJoin: rows that may depend on a row of the left side.
class LateralSubquery final : public Node<LateralSubquery, SubqueryExpression> {
 public:
  auto fields(this auto& self) { return std::tie(self.plan, self.outerAttrs, self.exprId); }

  std::string format(Notation notation) const override;

 private:
  DataType inferType() const override { return kNullType; }
  bool inferNullable() const override { return true; }
};

/// Whether a plan or an expression may hold a subquery. "No" is certain.
inline bool mayContainSubquery(const TreeNode& tree) {
  return tree.mayContain<ScalarSubquery, Exists, InSubquery, LateralSubquery>();
}

}  // namespace cerium
