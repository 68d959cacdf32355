#pragma once

#include "execution/exchange/partitioner.h"
#include "execution/operators/row_collector.h"
#include "execution/operators/sources.h"

namespace cerium {

/// A materialized exchange: rows in real partitions, each in the order of the input. Whatever needs
/// whole partitions writes them here, and takes each of them back once.
class ShuffledRows final : public RowCollector {
 public:
  /// The input may have further columns after those of `types`, which only the partitioner reads.
  /// Each worker calls `newPartitioner` as it starts.
  ShuffledRows(std::vector<DataType> types, size_t numPartitions,
               std::function<Partitioner()> newPartitioner, MemoryTrackerPtr memory)
      : RowCollector({.types = std::move(types),
                      .newPartitioner = std::move(newPartitioner),
                      .numPartitions = numPartitions,
                      .memory = std::move(memory)}) {}

  /// A partition's batches, which are freed as they are read.
  BatchIterator read(size_t partition);
  /// A partition's rows in the order of `keys`, with only the first `numColumns`.
  BatchIterator readSorted(size_t partition, std::span<const SortKey> keys, size_t numColumns,
                           ThreadPool& threads);
};

}  // namespace cerium
