#pragma once

#include "execution/lowering/pipeline_builder.h"
#include "planner/operators/basic_operators.h"
#include "planner/operators/hash_aggregate.h"
#include "planner/operators/joins.h"
#include "planner/operators/limits.h"

namespace cerium {

Stream lowerJoin(PipelineBuilder& builder, const BaseJoinExec& join, const Demand& demand);
Stream lowerAggregate(PipelineBuilder& builder, const HashAggregateExec& aggregate,
                      const Demand& demand);
Stream lowerSort(PipelineBuilder& builder, const SortExec& sort, const Demand& demand);
Stream lowerTakeOrdered(PipelineBuilder& builder, const TakeOrderedAndProjectExec& top);
Stream lowerLimit(PipelineBuilder& builder, const LimitExec& limit);

}  // namespace cerium
