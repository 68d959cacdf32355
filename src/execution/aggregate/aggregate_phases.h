#pragma once

// An aggregation runs as per-thread tables and a partitioned merge:
//
//   PartialAggregateOperator -> RowCollector, by the hash of the keys
//   scanAggregatedPartitions, with a table for each partition

#include "execution/aggregate/aggregator.h"
#include "execution/operators/row_collector.h"

namespace cerium {

using AggregatorFactory = std::function<std::unique_ptr<Aggregator>()>;

/// Reduces one worker's rows in a table of bounded size, which it emits whenever it is full. While
/// a table gains little, it merges only neighbouring rows instead.
class PartialAggregateOperator final : public Operator {
 public:
  /// With `keepOrder`, each morsel's states are emitted within that morsel.
  PartialAggregateOperator(std::unique_ptr<Aggregator> aggregator, bool keepOrder)
      : aggregator_(std::move(aggregator)), keepOrder_(keepOrder) {}

  Flow push(const Batch& batch) override;
  void endMorsel() override;
  void finish() override { flush(); }

 private:
  void flush();

  std::unique_ptr<Aggregator> aggregator_;
  bool keepOrder_;
  size_t numRowsInTable_ = 0;
  /// The groups per row in the table that was last full.
  double tableReduction_ = 0;
  size_t numRowsToBypass_ = 0;
};

/// Aggregates each partition of `input`, and gives the groups.
std::unique_ptr<Scan> scanAggregatedPartitions(std::shared_ptr<RowCollector> input,
                                               AggregatorFactory newAggregator);

}  // namespace cerium
