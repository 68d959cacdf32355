#pragma once

#include "execution/exchange/shuffled_rows.h"
#include "execution/pipeline/query_context.h"
#include "planner/operators/joins.h"

namespace cerium {

/// One input of a merge join, in partitions that are each sorted by the keys.
struct MergeJoinInput {
  std::shared_ptr<ShuffledRows> rows;
  Attributes columns;
  /// The positions of the keys among the columns.
  std::vector<size_t> keys;
};

struct MergeJoinSpec {
  const SortMergeJoinExec* join = nullptr;
  MergeJoinInput left;
  MergeJoinInput right;
  Attributes output;
  MemoryTrackerPtr memory;
};

/// Joins the partitions of this number, a batch at a time, in the order of their keys.
BatchIterator mergePartitions(const MergeJoinSpec& spec, size_t partition,
                              const QueryContext& context);

}  // namespace cerium
