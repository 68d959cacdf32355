#pragma once

// Real partitions.
//
// Most operators are right on any morsels, so an exchange usually costs nothing, and the
// partitioning that a plan claims is not physically true. An operator that depends on partitions
// sets Demand::partitions, and then gets a stream with one morsel for each, in the claimed order:
//
//  - A leaf splits its rows as Spark does, and an exchange materializes.
//  - An operator that works row by row passes the demand on, and its child's stream back.
//  - Any other runs as always, and its rows are then shuffled and sorted as it claims.

#include "execution/exchange/shuffled_rows.h"
#include "execution/lowering/pipeline_builder.h"
#include "planner/operators/joins.h"

namespace cerium {

/// What to ask of the operator at the top of `plan`, which may itself depend on partitions.
Demand withPartitionNeeds(const SparkPlan& plan, Demand demand);

/// Lowers an operator that makes or reads real partitions. Nothing if `plan` runs without them.
std::optional<Stream> lowerWithPartitions(PipelineBuilder& builder, const SparkPlan& plan,
                                          const Demand& demand);

/// The stream of `plan`, in real partitions exactly if the demand asks for them.
Stream meetPartitionDemand(PipelineBuilder& builder, const SparkPlan& plan, const Demand& demand,
                           Stream stream);

/// A sink that keeps a stream's real partitions apart, or joins them into `numPartitions`.
std::shared_ptr<ShuffledRows> newPartitionSink(const Stream& stream, size_t numPartitions,
                                               MemoryTrackerPtr memory);

/// A stream whose morsels are real partitions.
Stream newPartitionedStream(PipelineBuilder& builder, Attributes columns, size_t numPartitions,
                            std::function<BatchIterator(size_t)> open,
                            const Dependencies& dependencies = {});

/// Materializes an exchange of the columns in `payload`.
Stream shuffle(PipelineBuilder& builder, Stream input, const Attributes& payload,
               const Partitioning& partitioning, const MemoryTrackerPtr& memory);

Stream lowerMergeJoin(PipelineBuilder& builder, const SortMergeJoinExec& join,
                      const Demand& demand);

}  // namespace cerium
