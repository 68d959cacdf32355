#pragma once

#include "catalyst/plans/logical_plan.h"

namespace cerium::delta {

/// The rows of an analyzed plan, by their partitions and then along a Z-curve through the keys, so
/// that rows which are near in all of those are near in the result. It has yet to be analyzed.
PlanPtr sortByZOrder(const PlanPtr& rows, const Expressions& partitionColumns,
                     const Expressions& keys);

}  // namespace cerium::delta
