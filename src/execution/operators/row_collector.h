#pragma once

#include <atomic>
#include <mutex>
#include <set>

#include "base/thread_pool.h"
#include "execution/exchange/partitioner.h"
#include "execution/pipeline/pipeline.h"

namespace cerium {

/// A sink that keeps its input, in compact batches that own their bytes. It is how a join, a sort
/// and an aggregation each take in their rows.
class RowCollector : public Sink {
 public:
  struct Options {
    std::vector<DataType> types;
    /// With any, the rows are split into kNumPartitions by the hash of these columns.
    std::vector<size_t> partitionKeys;
    /// With one, they are split into `numPartitions` as it says.
    std::function<Partitioner()> newPartitioner;
    size_t numPartitions = 1;
    /// Whether each partition keeps the order of the input.
    bool keepOrder = true;
    /// Reading stops once the input's first rows, this many of them, are sure to be here.
    std::optional<int64_t> enoughRows;
    /// The input's first rows, this many of them, are not needed.
    int64_t skippableRows = 0;
    MemoryTrackerPtr memory;
  };

  static constexpr size_t kNumPartitions = 64;

  explicit RowCollector(Options options);

  std::unique_ptr<Operator> newWriter() override;
  bool needsPipelinesInOrder() const override {
    return options_.enoughRows || options_.skippableRows > 0;
  }
  bool isSatisfied() const override;
  bool holdBack(Sequence sequence, const Error& error) override;
  void finalize() override;

  // These are for when all the writers have finished.

  size_t numPartitions() const { return partitions_.size(); }
  size_t numRows(size_t partition) const;
  std::vector<Batch> takeBatches(size_t partition = 0);

  /// How many of the skippable rows were dropped. The batches start after those.
  int64_t numRowsSkipped() const { return skipped_.numRows; }

  /// A partition's rows in one long batch. Its columns have `numNullRows` more, after its end.
  Batch takeAll(ThreadPool& threads, size_t partition = 0, Row numNullRows = 0);

 protected:
  const MemoryTrackerPtr& memory() const { return options_.memory; }

 private:
  class Writer;

  struct Chunk {
    Sequence sequence;
    Batch batch;
  };

  /// A row is known to be among the first once all the morsels before its own have ended.
  struct Skipped {
    int64_t numRows = 0;
    bool isOver = false;
    /// The first morsel that has not ended, and those after it that have.
    Sequence head;
    std::set<Sequence> ended;
  };

  void dropSkippableRows(Sequence sequence, bool hasEnded);

  Options options_;
  Reservation partitionsCharge_;
  Skipped skipped_;
  std::atomic<int64_t> numRowsSeen_ = 0;
  std::mutex mutex_;
  std::vector<std::vector<Chunk>> partitions_;
  /// The earliest morsel that has failed.
  std::optional<std::pair<Sequence, Error>> heldError_;
};

std::vector<DataType> typesOf(const Attributes& attributes);

}  // namespace cerium
