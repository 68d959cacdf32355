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
  /// With `keepOrder`, each morsel's states are emitted within that morsel. `setColumn` is a key
  /// that tells the projections of an Expand apart. Each then has a table of its own, so that the
  /// sets with many groups do not crowd out those with few.
  PartialAggregateOperator(AggregatorFactory newAggregator, bool keepOrder,
                           std::optional<size_t> setColumn = std::nullopt)
      : newAggregator_(std::move(newAggregator)), keepOrder_(keepOrder), setColumn_(setColumn) {}

  Flow push(const Batch& batch) override;
  void endMorsel() override;
  void finish() override;

 private:
  struct Table {
    std::unique_ptr<Aggregator> aggregator;
    size_t numRows = 0;
    /// The groups per row when it was last full.
    double reduction = 0;
    size_t numRowsToBypass = 0;
  };

  static constexpr size_t kMaxTables = 16;

  Table& tableFor(const Batch& batch);
  void flush(Table& table);

  AggregatorFactory newAggregator_;
  bool keepOrder_;
  std::optional<size_t> setColumn_;
  absl::flat_hash_map<int64_t, size_t> tableOfSet_;
  std::array<Table, kMaxTables> tables_;
};

/// Aggregates each partition of `input`, and gives the groups.
std::unique_ptr<Scan> scanAggregatedPartitions(std::shared_ptr<RowCollector> input,
                                               AggregatorFactory newAggregator);

}  // namespace cerium
