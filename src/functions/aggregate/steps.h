#pragma once

// Any aggregate function as two, so that a plan can work on its states between them. The states are
// the function's own, so the two steps give exactly its result and its errors.

#include "functions/function.h"

namespace cerium {

/// `sum_state(x)` takes the function's arguments, and gives its state as a struct.
AggregateFunctionPtr stateStepOf(const AggregateFunctionPtr& function);

/// `sum_merge(state, x)` merges the states that are not NULL, and gives the function's result. The
/// arguments after the first stand for those of the state step: only their types count, and the
/// values of those that the function needs to be constant.
AggregateFunctionPtr mergeStepOf(const AggregateFunctionPtr& function);

}  // namespace cerium
