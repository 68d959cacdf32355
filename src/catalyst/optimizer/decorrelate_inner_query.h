#pragma once

// Turns the plan of a correlated subquery into one that can be joined to the outer query.

#include "catalyst/plans/basic_operators.h"

namespace cerium {

class Window;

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

  /// The value of a column, or NULL if the row does not exist.
  ExprPtr valueOrNull(size_t column) const;
};

/// Joins to `outer` what the expressions of the result need. It keeps its number of rows.
SingleRow joinSingleRow(const PlanPtr& subquery, PlanPtr& outer);

/// Replaces outer references by the columns of the outer query that they stand for.
ExprPtr bindOuterReferences(const ExprPtr& expression, const Attributes& outer);
Expressions bindOuterReferences(const Expressions& expressions, const Attributes& outer);

/// The projection over another input, with these columns of it too.
PlanPtr projectAlso(const Project& project, const AttributeSet& columns, const PlanPtr& input);

/// The window over another input, partitioned by these columns of it too.
PlanPtr partitionAlso(const Window& window, const Attributes& columns, const PlanPtr& input);

}  // namespace cerium
