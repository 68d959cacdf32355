#pragma once

// Sorted input for an operator that needs equal keys together, but the keys in no global order.

#include "execution/operators/row_collector.h"
#include "execution/sort/sort_rows.h"

namespace cerium {

struct GroupOrder {
  /// The columns that make a group. They sort ascending, with NULLs first.
  std::vector<size_t> groupColumns;
  /// The order within a group.
  std::vector<SortKey> sortKeys;
};

/// Gives the first `numColumns` of `input`, which is partitioned by the group columns or not at
/// all. Each morsel holds whole groups, and is sorted stably by group and then within each.
std::unique_ptr<Scan> scanSortedGroups(std::shared_ptr<RowCollector> input, GroupOrder order,
                                       size_t numColumns, ThreadPool& threads,
                                       MemoryTrackerPtr memory);

}  // namespace cerium
