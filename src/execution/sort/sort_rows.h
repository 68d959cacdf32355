#pragma once

#include <compare>
#include <span>
#include <vector>

#include "base/thread_pool.h"
#include "vector/batch.h"

namespace cerium {

/// A column to sort by.
struct SortKey {
  size_t ordinal = 0;
  bool descending = false;
  bool nullsFirst = true;
};

std::weak_ordering compareRows(std::span<const SortKey> keys, const Batch& left, Row leftRow,
                               const Batch& right, Row rightRow);

/// The rows of a long batch of flat columns, in the order of the keys. The sort is stable.
TrackedArray<Row> sortRows(const Batch& batch, std::span<const SortKey> keys, ThreadPool& threads,
                           const MemoryTrackerPtr& memory);

}  // namespace cerium
