#pragma once

#include "execution/join/join_index.h"
#include "execution/operators/row_collector.h"
#include "planner/operators/joins.h"
#include "vector/value_filter.h"

namespace cerium {

/// The build side of a join: one table that all workers fill, and that all then probe.
class JoinTable final : public RowCollector {
 public:
  /// `keyOrdinals` says which of `columns` are the keys.
  JoinTable(const BaseJoinExec& join, const Attributes& columns, std::vector<size_t> keyOrdinals,
            ThreadPool& threads, MemoryTrackerPtr memory);

  /// Asks, before the query runs, for a filter of one key's values.
  void requestFilter(size_t key) { wantsFilter_[key] = true; }

  void finalize() override;

  // These are for after that.

  /// The columns are flat.
  const Batch& rows() const { return rows_; }
  const JoinIndex& index() const { return *index_; }
  const std::shared_ptr<const ValueFilter>& filter(size_t key) const { return filters_[key]; }
  bool hasNullKey() const { return hasNullKey_; }

  /// Only if the join tracks its build side's matches. Any worker may set a mark.
  bool isMatched(Row row) const { return matched_[row].get(); }
  void markMatched(Row row) {
    if (!isMatched(row)) matched_[row].set();
  }
  /// The next row of the chain that has no match yet. Later walks skip the rows in between.
  Row nextUnmatched(Row row) {
    const Row neighbour = index_->next(row);
    Row next = neighbour;
    while (next != JoinIndex::kNoRow && isMatched(next)) next = index_->next(next);
    if (next != neighbour) index_->skipTo(row, next);
    return next;
  }

 private:
  struct Mark {
    bool get() const { return __atomic_load_n(&value, __ATOMIC_RELAXED); }
    void set() { __atomic_store_n(&value, true, __ATOMIC_RELAXED); }
    bool value;
  };

  Ptr<BaseJoinExec> join_;
  std::vector<size_t> keyOrdinals_;
  ThreadPool& threads_;
  std::vector<bool> wantsFilter_;

  Batch rows_;
  std::unique_ptr<JoinIndex> index_;
  std::vector<std::shared_ptr<const ValueFilter>> filters_;
  bool hasNullKey_ = false;
  TrackedArray<Mark> matched_;
};

}  // namespace cerium
