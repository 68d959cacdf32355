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
  /// Applies one conjunct of a filter, which holds such a subquery. The result may have more
  /// columns than `input`. If this is not set, `join` does the work.
  PlanPtr (*filter)(const ExprPtr& conjunct, const PlanPtr& input) = nullptr;

  /// Rewrites one operator, and keeps its columns.
  PlanPtr apply(const LogicalPlan& plan) const;
  /// Replaces each such subquery in `expression`, and joins what that takes to `input`.
  ExprPtr replaceIn(const ExprPtr& expression, PlanPtr& input) const;
  bool appearsIn(const ExprPtr& expression) const;
};

/// The subquery's plan in the form that decorrelation expects: without the sorts and limits at its
/// top that change nothing, and with an alias on each outer column that it selects.
PlanPtr prepareSubquery(const PlanPtr& plan);

}  // namespace cerium
