#pragma once

#include "catalyst/expressions/evaluator.h"
#include "execution/aggregate/group_table.h"
#include "execution/pipeline/pipeline.h"
#include "execution/pipeline/query_context.h"
#include "execution/sort/sort_rows.h"
#include "planner/operators/window.h"

namespace cerium {

/// Drops the rows that one worker can tell are ranked above the limit, and passes on the others at
/// once. It remembers only the sort keys of each partition's best rows. With too many of those it
/// gives up, and passes on everything.
class GroupLimitOperator final : public Operator {
 public:
  GroupLimitOperator(const WindowGroupLimitExec& plan, const Attributes& input,
                     const QueryContext& context, MemoryTrackerPtr memory);

  Flow push(const Batch& batch) override;

 private:
  /// Each row's partition, as a number, and then its sort keys.
  Batch rankingKeys(const Batch& batch);
  /// The rows that do not come after their partition's bound.
  std::vector<Row> selectCandidates(const Batch& keys) const;
  /// Keeps only the best of the candidates, and takes the bounds from them.
  void tightenBounds();

  Row limit_;
  /// Whether peers count as one row.
  bool isDense_;
  ThreadPool& threads_;
  MemoryTrackerPtr memory_;
  Projection partitionKeys_;
  Projection orderKeys_;
  /// Over the columns of `rankingKeys`.
  std::vector<SortKey> sortKeys_;

  /// Unset once it has given up.
  std::optional<GroupTable> partitions_;
  std::vector<VectorBuilder> candidates_;
  Batch best_;
  /// For each partition that has `limit_` rows, one more than the place of the last in `best_`.
  TrackedArray<Row> bounds_;
};

}  // namespace cerium
