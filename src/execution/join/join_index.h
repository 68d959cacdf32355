#pragma once

#include <atomic>
#include <memory>
#include <span>

#include "base/thread_pool.h"
#include "execution/operators/integer_keys.h"
#include "vector/batch.h"

namespace cerium {

/// Finds the build rows that have a key. Rows with equal keys form a chain.
class JoinIndex {
 public:
  static constexpr Row kNoRow = ~Row{0};

  struct Input {
    /// Flat. With no columns, every row matches every other.
    Batch keys;
    /// For each key, whether NULL matches NULL.
    std::vector<uint8_t> nullSafe;
    /// For each key that is an integer.
    std::vector<std::optional<IntegerRange>> ranges;
    ThreadPool& threads;
    MemoryTrackerPtr memory;
  };

  /// Builds, on all threads, whichever kind of index suits the keys:
  ///
  ///  - an array with a place for each combination of integer keys, if they are dense;
  ///  - a bitmap of the combinations, with an array by their rank in it, if they are sparser;
  ///  - otherwise a hash table, on the packed keys if they fit in 64 bits.
  static std::unique_ptr<JoinIndex> build(const Input& input);

  virtual ~JoinIndex() = default;

  /// Writes the first build row that matches each of up to kVectorSize rows, or kNoRow.
  virtual void findFirst(const Batch& keys, Row* matches) const = 0;

  /// Whether no two build rows have the same key.
  bool isUnique() const { return !hasDuplicates_.load(std::memory_order_relaxed); }
  /// The next build row with the same key, or kNoRow.
  Row next(Row row) const { return __atomic_load_n(&nextPlusOne_[row], __ATOMIC_RELAXED) - 1; }
  /// Cuts the rows between these two out of their chain. Any worker may, while others walk it.
  void skipTo(Row row, Row later) {
    __atomic_store_n(&nextPlusOne_[row], later + 1, __ATOMIC_RELAXED);
  }

 protected:
  explicit JoinIndex(const Input& input) : nextPlusOne_(input.memory, input.keys.numRows) {}

  /// Records that `row` now heads a chain whose head was `headPlusOne - 1`.
  void link(Row row, Row headPlusOne) {
    if (headPlusOne == 0) return;
    nextPlusOne_[row] = headPlusOne;
    if (isUnique()) hasDuplicates_.store(true, std::memory_order_relaxed);
  }

 private:
  TrackedArray<Row> nextPlusOne_;
  std::atomic<bool> hasDuplicates_ = false;
};

}  // namespace cerium
