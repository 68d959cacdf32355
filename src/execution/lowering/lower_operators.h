#pragma once

#include "execution/lowering/pipeline_builder.h"
#include "execution/sort/sort_rows.h"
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

/// Reads no more of `input` than it takes to give a window of its rows.
Stream takeWindow(PipelineBuilder& builder, const Stream& input, const RowWindow& window,
                  MemoryTrackerPtr memory);

/// Makes the stream's columns `payload`, and after those any sort keys that are not among them.
std::vector<SortKey> addSortKeys(const PipelineBuilder& builder, Stream& stream,
                                 const Attributes& payload, const SortOrders& orders);

}  // namespace cerium
