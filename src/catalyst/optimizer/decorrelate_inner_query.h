#pragma once

// Turns the plan of a correlated subquery into one that can be joined to the outer query.

#include "catalyst/plans/basic_operators.h"

namespace cerium {

/// Whether the plan refers to columns of an enclosing query.
bool isCorrelated(const LogicalPlan& plan);

/// A subquery's rows for all outer rows at once. `plan` has the subquery's columns and may have
/// more. Those of its rows for which all `conditions` are TRUE belong to an outer row.
struct Decorrelated {
  PlanPtr plan;
  Expressions conditions;
};

Decorrelated decorrelateInnerQuery(const PlanPtr& subquery, const PlanPtr& outer);

/// Whether the subquery only computes values from one aggregate without keys, or from no input.
bool isSingleRow(const LogicalPlan& subquery);

/// The row of such a subquery, as expressions over an outer row.
struct SingleRow {
  Expressions values;
  /// The row exists if all of these are TRUE.
  Expressions conditions;
};

/// Joins to `outer` what the expressions of the result need. It keeps its number of rows.
SingleRow joinSingleRow(const PlanPtr& subquery, PlanPtr& outer);

}  // namespace cerium
