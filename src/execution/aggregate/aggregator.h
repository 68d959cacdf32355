#pragma once

#include "catalyst/expressions/evaluator.h"
#include "execution/aggregate/group_table.h"
#include "execution/pipeline/query_context.h"
#include "planner/operators/hash_aggregate.h"

namespace cerium {

/// The groups of one phase of an aggregation, on one thread. Its batches have the columns of
/// `aggregatedColumns`: the keys, then each call's state or result.
class Aggregator {
 public:
  Aggregator(const BaseAggregateExec& plan, const Attributes& input, const QueryContext& context,
             const MemoryTrackerPtr& memory);

  /// Without keys there is always one.
  Row numGroups() const { return numKeys_ == 0 ? 1 : table_.size(); }
  void reserve(size_t numGroups);

  void add(const Batch& batch);

  /// The next groups. After the last, it gives nothing once, and the aggregator is empty again.
  std::optional<Batch> drain();

  /// Aggregates only the neighbouring rows that have equal keys, with no table. The aggregator must
  /// be empty, and stays so.
  Batch aggregateRuns(const Batch& batch);

 private:
  struct Call {
    AggregateMode mode;
    std::unique_ptr<Accumulator> accumulator;
    /// Where its arguments or states lie among the columns of `inputs_`.
    size_t firstInput = 0;
    size_t numInputs = 0;
    /// With a FILTER, the arguments are evaluated apart, and only for the rows that pass.
    /// `filter` is unset if the filtered call before this one has the same.
    std::optional<RowFilter> filter;
    std::optional<Projection> filteredArguments;
  };

  void accumulate(const Batch& batch, const Batch& inputs, const GroupId* groups, Row numGroups);
  void appendAggregates(Batch& output, GroupId first) const;
  void clearStates();

  size_t numKeys_;
  GroupTable table_;
  std::vector<Call> calls_;
  /// The keys, then what the calls read.
  std::optional<Projection> inputs_;

  /// While draining: the keys of all groups, and how many have been given out.
  std::optional<Batch> drainedKeys_;
  Row numDrained_ = 0;
};

}  // namespace cerium
