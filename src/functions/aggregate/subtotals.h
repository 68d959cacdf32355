#pragma once

// Sums and counts for a batch that has few groups. Adding each row to its group's state would make
// it wait for the store of the row before. Here consecutive rows add to different slots, and one
// 64-bit addition does both the sum and the count.

#include "functions/adapter/aggregate_adapter.h"

namespace cerium {

class Subtotals {
 public:
  static constexpr size_t kMaxGroups = 64;

  struct Subtotal {
    int64_t sum;
    int64_t count;
  };

  /// Sums the batch's first argument. False if there are too many groups or rows, if a value is too
  /// large, or if the argument is not stored in 32 or 64 bits.
  bool sum(const UpdateBatch& batch, size_t numGroups);
  /// Only counts. False if there are too many groups.
  bool count(const UpdateBatch& batch, size_t numGroups);

  /// One for each group, in order, after a call that succeeded.
  std::span<const Subtotal> results() const { return {results_.data(), numGroups_}; }

 private:
  template <class T>
  bool sum(const T* values, const UpdateBatch& batch);
  bool start(const UpdateBatch& batch, size_t numGroups);

  std::array<Subtotal, kMaxGroups> results_;
  size_t numGroups_ = 0;
};

}  // namespace cerium
