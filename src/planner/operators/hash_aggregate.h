#pragma once

#include "catalyst/expressions/function_call.h"
#include "planner/spark_plan.h"

namespace cerium {

enum class AggregateMode : uint8_t {
  kPartial,       ///< From rows to states.
  kPartialMerge,  ///< From states to states.
  kFinal,         ///< From states to results.
};

/// One aggregate function's part in one phase of an aggregation.
struct AggregateCall {
  /// Its arguments and its filter are read only in the partial mode.
  Ptr<AggregateExpression> expression;
  AggregateMode mode{};
  /// The columns that carry its state from phase to phase.
  Attributes state;
  AttributePtr result;
  auto fields(this auto& self) {
    return std::tie(self.expression, self.mode, self.state, self.result);
  }
};

/// One phase of an aggregation. A phase makes the grouping columns, and each call's state or
/// result. `resultExpressions` are computed from those.
class BaseAggregateExec : public SparkPlan {
 public:
  /// Whether each group must come out exactly once. A phase that only reduces the rows for a later
  /// one may give a group in several pieces, and needs no distribution of its input.
  bool wholeGroups = false;
  Expressions groupingExpressions;
  std::vector<AggregateCall> calls;
  Expressions resultExpressions;
  SparkPlanPtr child;
  auto fields(this auto& self) {
    return std::tie(self.wholeGroups, self.groupingExpressions, self.calls, self.resultExpressions,
                    self.child);
  }

  AttributeSet references() const override;
  Partitioning outputPartitioning() const override;
  std::vector<Distribution> requiredChildDistribution() const override;

 protected:
  using SparkPlan::SparkPlan;

 private:
  std::optional<Attributes> computeOutput() const override {
    return toAttributes(resultExpressions);
  }
  bool hasParenthesizedArguments() const override { return true; }
  std::string argString() const override;
};

/// Finds each row's group in a table.
class HashAggregateExec final : public Node<HashAggregateExec, BaseAggregateExec> {};

/// Aggregates the runs of equal keys in sorted input, and so keeps only one group's state. It has
/// at least one key.
class SortAggregateExec final : public Node<SortAggregateExec, BaseAggregateExec> {
 public:
  std::vector<SortOrders> requiredChildOrdering() const override;
};

/// The grouping columns, then the state or the result of each call.
Attributes aggregatedColumns(const Expressions& groupingExpressions,
                             const std::vector<AggregateCall>& calls);

}  // namespace cerium
