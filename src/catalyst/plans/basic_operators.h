#pragma once

#include "catalyst/expressions/sort_order.h"
#include "catalyst/plans/join_hint.h"
#include "catalyst/plans/join_type.h"
#include "catalyst/plans/logical_plan.h"

namespace cerium {

class Project final : public Node<Project, LogicalPlan> {
 public:
  Expressions projectList;
  PlanPtr child;
  auto fields(this auto& self) { return std::tie(self.projectList, self.child); }

  std::optional<int64_t> maxRows() const override { return child->maxRows(); }

 private:
  bool isBound() const override;
  std::optional<Attributes> computeOutput() const override { return toAttributes(projectList); }
  std::string argString() const override { return formatList(projectList); }
};

class Filter final : public Node<Filter, LogicalPlan> {
 public:
  ExprPtr condition;
  PlanPtr child;
  auto fields(this auto& self) { return std::tie(self.condition, self.child); }

  std::optional<int64_t> maxRows() const override { return child->maxRows(); }

 private:
  std::string argString() const override { return condition->toString(); }
};

class Join final : public Node<Join, LogicalPlan> {
 public:
  PlanPtr left;
  PlanPtr right;
  JoinType joinType = JoinType::kInner;
  ExprPtr condition;    ///< May be null.
  AttributePtr exists;  ///< Only for JoinType::kExistence.
  JoinHint hint;
  auto fields(this auto& self) {
    return std::tie(self.left, self.right, self.joinType, self.condition, self.exists, self.hint);
  }

  /// Whether the sides have no column in common. In a self-join they do, until the analyzer gives
  /// one side fresh ids.
  bool duplicateResolved() const;

  AttributeSet producedAttributes() const override;
  std::optional<int64_t> maxRows() const override;

 private:
  bool isBound() const override { return duplicateResolved(); }
  std::optional<Attributes> computeOutput() const override;
  std::string argString() const override;
};

class Aggregate final : public Node<Aggregate, LogicalPlan> {
 public:
  Expressions groupingExpressions;
  /// The select list: named expressions over the grouping expressions and aggregate calls.
  Expressions aggregateExpressions;
  PlanPtr child;
  auto fields(this auto& self) {
    return std::tie(self.groupingExpressions, self.aggregateExpressions, self.child);
  }

  std::optional<int64_t> maxRows() const override;

 private:
  bool isBound() const override;
  std::optional<Attributes> computeOutput() const override;
  std::string argString() const override;
};

/// Makes one row from each input row for each of the projections.
class Expand final : public Node<Expand, LogicalPlan> {
 public:
  std::vector<Expressions> projections;
  Attributes columns;
  PlanPtr child;
  auto fields(this auto& self) { return std::tie(self.projections, self.columns, self.child); }

  AttributeSet references() const override;

 private:
  std::optional<Attributes> computeOutput() const override { return columns; }
  std::string argString() const override;
};

class Distinct final : public Node<Distinct, LogicalPlan> {
 public:
  PlanPtr child;
  auto fields(this auto& self) { return std::tie(self.child); }

  std::optional<int64_t> maxRows() const override { return child->maxRows(); }
};

class Sort final : public Node<Sort, LogicalPlan> {
 public:
  SortOrders order;
  /// Whether the whole result is sorted, and not only each partition.
  bool global = true;
  PlanPtr child;
  auto fields(this auto& self) { return std::tie(self.order, self.global, self.child); }

  std::optional<int64_t> maxRows() const override { return child->maxRows(); }

 private:
  std::string argString() const override;
};

/// LIMIT is a GlobalLimit over a LocalLimit.
class GlobalLimit final : public Node<GlobalLimit, LogicalPlan> {
 public:
  ExprPtr limitExpr;
  PlanPtr child;
  auto fields(this auto& self) { return std::tie(self.limitExpr, self.child); }

  std::optional<int64_t> maxRows() const override;

 private:
  std::string argString() const override { return limitExpr->toString(); }
};

/// Allows each partition to stop after so many rows.
class LocalLimit final : public Node<LocalLimit, LogicalPlan> {
 public:
  ExprPtr limitExpr;
  PlanPtr child;
  auto fields(this auto& self) { return std::tie(self.limitExpr, self.child); }

  std::optional<int64_t> maxRows() const override { return child->maxRows(); }

 private:
  std::string argString() const override { return limitExpr->toString(); }
};

PlanPtr makeLimit(const ExprPtr& limitExpr, PlanPtr child);

class Offset final : public Node<Offset, LogicalPlan> {
 public:
  ExprPtr offsetExpr;
  PlanPtr child;
  auto fields(this auto& self) { return std::tie(self.offsetExpr, self.child); }

  std::optional<int64_t> maxRows() const override { return child->maxRows(); }

 private:
  std::string argString() const override { return offsetExpr->toString(); }
};

/// UNION ALL of two or more inputs, by position. The columns have the first input's names and ids.
class Union final : public Node<Union, LogicalPlan> {
 public:
  Plans inputs;
  auto fields(this auto& self) { return std::tie(self.inputs); }

  std::optional<int64_t> maxRows() const override;

 private:
  bool isBound() const override;
  std::optional<Attributes> computeOutput() const override;
  std::string argString() const override { return "false, false"; }
};

/// The columns of a union of inputs with these columns.
Attributes unionOutput(std::span<const Attributes* const> inputs);

/// Qualifies its child's columns with a name.
class SubqueryAlias final : public Node<SubqueryAlias, LogicalPlan> {
 public:
  NameParts identifier;
  PlanPtr child;
  auto fields(this auto& self) { return std::tie(self.identifier, self.child); }

  std::optional<int64_t> maxRows() const override { return child->maxRows(); }

 private:
  std::optional<Attributes> computeOutput() const override;
  std::string argString() const override { return quoteNameParts(identifier); }
};

}  // namespace cerium
