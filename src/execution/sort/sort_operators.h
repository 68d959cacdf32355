#pragma once

#include "execution/operators/row_collector.h"
#include "execution/sort/sort_rows.h"
#include "planner/operators/limits.h"
#include "vector/vector_builder.h"

namespace cerium {

/// Sorts all that `input` holds, and gives a window of it, with only the first `numColumns`.
std::unique_ptr<Scan> scanSorted(RowCollector& input, std::span<const SortKey> keys,
                                 size_t numColumns, const RowWindow& window, ThreadPool& threads,
                                 const MemoryTrackerPtr& memory);

/// Keeps the first `limit` of one worker's rows in some order, and emits them when it finishes. It
/// adds two columns, for the sequence of each row's morsel. Sorting by those last makes the merge
/// of all the workers' rows stable.
class TopNOperator final : public Operator {
 public:
  static constexpr size_t kNumSequenceColumns = 2;

  /// `types` include those of the added columns.
  TopNOperator(const std::vector<DataType>& types, std::vector<SortKey> keys, Row limit,
               ThreadPool& threads, MemoryTrackerPtr memory);

  void beginMorsel(Sequence sequence) override;
  Flow push(const Batch& batch) override;
  void finish() override;

 private:
  /// The rows that come before the last one kept.
  std::vector<Row> selectCandidates(const Batch& batch) const;
  /// Takes the first `limit_` of the rows kept, in order.
  Batch takeBest();

  std::vector<SortKey> keys_;
  Row limit_;
  ThreadPool& threads_;
  MemoryTrackerPtr memory_;
  std::vector<VectorBuilder> kept_;
  std::array<VectorPtr, kNumSequenceColumns> sequence_;
  /// One row: the last of `limit_` that have been seen.
  std::optional<Batch> boundary_;
};

}  // namespace cerium
