#pragma once

// The operators that say how rows are spread over partitions, or whose rows depend on that.

#include "catalyst/plans/logical_plan.h"

namespace cerium {

/// An operator that only moves its child's rows between partitions.
class RepartitionOperation : public LogicalPlan {
 public:
  std::optional<int64_t> maxRows() const final { return children()[0]->maxRows(); }

 protected:
  using LogicalPlan::LogicalPlan;
};

/// Deals the rows out to so many partitions or, without `shuffle`, joins neighbouring partitions
/// until there are no more than that.
class Repartition final : public Node<Repartition, RepartitionOperation> {
 public:
  int numPartitions = 1;
  bool shuffle = true;
  PlanPtr child;
  auto fields(this auto& self) { return std::tie(self.numPartitions, self.shuffle, self.child); }

 private:
  std::string argString() const override;
};

/// DISTRIBUTE BY. It partitions by range if the expressions are SortOrders, by their hash if they
/// are not, and in turn if there are none.
class RepartitionByExpression final : public Node<RepartitionByExpression, RepartitionOperation> {
 public:
  Expressions partitionExpressions;
  PlanPtr child;
  /// Nothing means `spark.sql.shuffle.partitions`.
  std::optional<int> optNumPartitions;
  auto fields(this auto& self) {
    return std::tie(self.partitionExpressions, self.child, self.optNumPartitions);
  }

 private:
  std::string argString() const override;
};

/// Asks for partitions of about one size, with equal keys together where that allows.
class RebalancePartitions final : public Node<RebalancePartitions, RepartitionOperation> {
 public:
  Expressions partitionExpressions;
  PlanPtr child;
  std::optional<int> optNumPartitions;
  auto fields(this auto& self) {
    return std::tie(self.partitionExpressions, self.child, self.optNumPartitions);
  }

 private:
  std::string argString() const override;
};

/// Draws a number from 0 to 1 for each row, and keeps the row if that lies between the bounds. With
/// replacement, each row comes a random number of times, on average the bounds' distance.
class Sample final : public Node<Sample, LogicalPlan> {
 public:
  double lowerBound = 0;
  double upperBound = 1;
  bool withReplacement = false;
  int64_t seed = 0;
  PlanPtr child;
  auto fields(this auto& self) {
    return std::tie(self.lowerBound, self.upperBound, self.withReplacement, self.seed, self.child);
  }

  std::optional<int64_t> maxRows() const override {
    return withReplacement ? std::nullopt : child->maxRows();
  }

 private:
  std::string argString() const override;
};

}  // namespace cerium
