#pragma once

// Replacing the subqueries in an operator's expressions by joins below the operator.

#include "catalyst/expressions/subquery.h"
#include "catalyst/plans/basic_operators.h"

namespace cerium {

/// One kind of subquery, and how it becomes a join.
struct SubqueryRewrite {
  bool (*matches)(const SubqueryExpression& subquery);
  /// Joins to `input` what stands for the subquery, and returns that. `input` keeps its rows.
  /// `isNegated` says whether the subquery stands directly under a NOT.
  ExprPtr (*join)(const SubqueryExpression& subquery, bool isNegated, PlanPtr& input);
  /// Applies one conjunct of a filter to `input`, or returns null to leave it to `join`. Optional.
  PlanPtr (*filter)(const ExprPtr& conjunct, const PlanPtr& input) = nullptr;

  /// Rewrites one operator, and keeps its columns.
  PlanPtr apply(const LogicalPlan& plan) const;
};

/// The plan of a subquery without the sorts and limits at its top that change nothing.
PlanPtr withoutIdleOrderOrLimit(const PlanPtr& plan);

/// The plan of an EXISTS without the operators at its top that cannot change whether it has a row.
PlanPtr forExistenceTest(const PlanPtr& plan);

}  // namespace cerium
