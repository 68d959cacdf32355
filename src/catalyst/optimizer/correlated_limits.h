#pragma once

#include "catalyst/plans/logical_plan.h"

namespace cerium {

/// Replaces each LIMIT and OFFSET over a correlated input by a filter on row_number, whose window
/// decorrelation can then partition by the outer row.
///
///     GlobalLimit 2                       Filter (row_number <= 2)
///     +- LocalLimit 2                =>   +- Window [row_number() OVER (ORDER BY y)]
///        +- Sort [y]                         +- Filter (x = outer(a))
///           +- Filter (x = outer(a))
PlanPtr replaceCorrelatedLimits(const PlanPtr& subquery);

}  // namespace cerium
