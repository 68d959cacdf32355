#pragma once

#include "catalyst/plans/logical_plan.h"

namespace cerium {

/// A copy of a resolved plan that can stand beside the original in one query: the columns,
/// subqueries and CTEs that it defines, at any depth, have fresh ids. Its output matches the
/// original's by position. References to outer columns and to CTEs from outside stay as they are.
PlanPtr withFreshIds(const PlanPtr& plan);

}  // namespace cerium
