#pragma once

// Rules for the Expand that grouping sets and UNPIVOT become.

#include "catalyst/expressions/function_call.h"
#include "catalyst/rules/rule.h"

namespace cerium {

Rule pruneExpandProjections();
Rule rollUpFromFinestGrouping();

/// The first of the two steps of a call that is not DISTINCT, which gives the call's state.
ExprPtr stateStepOf(const AggregateExpression& call);
/// The second, which gives the call's result from a column of such states.
ExprPtr mergeStepOf(const AggregateExpression& call, const ExprPtr& states);

}  // namespace cerium
