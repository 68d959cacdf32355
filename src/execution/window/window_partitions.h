#pragma once

#include "catalyst/expressions/named_expressions.h"
#include "catalyst/expressions/sort_order.h"
#include "vector/batch.h"

namespace cerium {

/// The rows from `begin` up to `end`.
struct RowRange {
  Row begin = 0;
  Row end = 0;

  Row size() const { return end - begin; }
  bool operator==(const RowRange&) const = default;
};

/// Some whole partitions of a window, one after another and each in order. Rows are numbered
/// across them all. Peers are the rows of a partition that its order does not tell apart.
class WindowPartitions {
 public:
  /// The starts are those of the partitions and of the runs of peers, and then the number of rows.
  /// No peers need be given unless a function asks for them.
  WindowPartitions(std::span<const Batch> batches, const Attributes& columns,
                   std::span<const Row> partitionStarts, std::span<const Row> peerStarts,
                   MemoryTrackerPtr memory)
      : batches_(batches),
        columns_(columns),
        partitionStarts_(partitionStarts),
        peerStarts_(peerStarts),
        memory_(std::move(memory)) {}

  Row numRows() const { return partitionStarts_.back(); }
  const MemoryTrackerPtr& memory() const { return memory_; }

  /// The values for all the rows, in one flat vector.
  VectorPtr evaluate(const ExprPtr& expression) const;

  /// Calls `visit(partition)`.
  template <class Visit>
  void forEachPartition(Visit visit) const {
    for (size_t i = 1; i < partitionStarts_.size(); ++i) {
      visit(RowRange{partitionStarts_[i - 1], partitionStarts_[i]});
    }
  }

  /// Calls `visit(partition, peers)`.
  template <class Visit>
  void forEachPeerRun(Visit visit) const {
    const Row* start = peerStarts_.data();
    forEachPartition([&](RowRange partition) {
      for (; *start < partition.end; ++start) visit(partition, RowRange{start[0], start[1]});
    });
  }

 private:
  std::span<const Batch> batches_;
  const Attributes& columns_;
  std::span<const Row> partitionStarts_;
  std::span<const Row> peerStarts_;
  MemoryTrackerPtr memory_;
};

/// A window function's results.
struct WindowColumn {
  VectorPtr values;
  /// Where each row's result is among the values. Empty if each row has its own.
  TrackedArray<Row> positions{nullptr};

  /// The results of at most kVectorSize rows.
  VectorPtr slice(Row first, Row count) const;
};

}  // namespace cerium
