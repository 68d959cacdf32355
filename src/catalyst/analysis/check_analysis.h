#pragma once

#include "catalyst/plans/logical_plan.h"

namespace cerium {

class SubqueryExpression;

/// Raises the first thing that is wrong with a plan that the rules are done with, from its leaves
/// up. Analyzed subtrees are skipped.
void checkAnalysis(const LogicalPlan& plan);

/// Raises the reason, if the rules are done with a plan and have left it unresolved.
inline void checkResolved(const LogicalPlan& plan) {
  if (!plan.resolved()) checkAnalysis(plan);
}

/// Raises if the subquery has a shape, or a place in `owner`, that is not allowed.
void checkSubqueryExpression(const SubqueryExpression& subquery, const LogicalPlan& owner);

}  // namespace cerium
