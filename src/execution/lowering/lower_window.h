#pragma once

// The operators that work on sorted groups of rows.

#include "execution/lowering/pipeline_builder.h"
#include "planner/operators/hash_aggregate.h"
#include "planner/operators/window.h"

namespace cerium {

Stream lowerWindow(PipelineBuilder& builder, const WindowExec& window, const Demand& demand);
Stream lowerWindowGroupLimit(PipelineBuilder& builder, const WindowGroupLimitExec& limit,
                             const Demand& demand);
Stream lowerSortAggregate(PipelineBuilder& builder, const SortAggregateExec& aggregate,
                          const Demand& demand);

}  // namespace cerium
