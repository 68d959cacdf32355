#pragma once

#include "planner/spark_plan.h"

namespace cerium {

/// The rows from position `offset` up to position `limit`, as in Spark: `LIMIT 5 OFFSET 2` has the
/// limit 7.
struct RowWindow {
  std::optional<int64_t> limit;
  int64_t offset = 0;
  auto fields(this auto& self) { return std::tie(self.limit, self.offset); }
};

/// An operator that keeps a window of all its input's rows.
class LimitExec : public SparkPlan {
 public:
  RowWindow window;
  SparkPlanPtr child;
  auto fields(this auto& self) { return std::tie(self.window, self.child); }

  Partitioning outputPartitioning() const final { return {Partitioning::Kind::kSingle, {}, 1}; }

 protected:
  using SparkPlan::SparkPlan;

 private:
  std::string argString() const final;
};

/// A limit at the root of a query.
class CollectLimitExec final : public Node<CollectLimitExec, LimitExec> {};

class GlobalLimitExec final : public Node<GlobalLimitExec, LimitExec> {
 public:
  std::vector<Distribution> requiredChildDistribution() const override {
    return {{Distribution::Kind::kAllTuples}};
  }
};

class LocalLimitExec final : public Node<LocalLimitExec, OrderPreservingExec> {
 public:
  int64_t limit = 0;
  SparkPlanPtr child;
  auto fields(this auto& self) { return std::tie(self.limit, self.child); }

 private:
  std::string argString() const override { return std::to_string(limit); }
};

/// A sort under a limit, which keeps only the rows that can still be among the first.
class TakeOrderedAndProjectExec final : public Node<TakeOrderedAndProjectExec, SparkPlan> {
 public:
  RowWindow window;  ///< It has a limit.
  SortOrders sortOrder;
  Expressions projectList;
  SparkPlanPtr child;
  auto fields(this auto& self) {
    return std::tie(self.window, self.sortOrder, self.projectList, self.child);
  }

  Partitioning outputPartitioning() const override { return {Partitioning::Kind::kSingle, {}, 1}; }
  SortOrders outputOrdering() const override { return sortOrder; }

 private:
  std::optional<Attributes> computeOutput() const override { return toAttributes(projectList); }
  bool hasParenthesizedArguments() const override { return true; }
  std::string argString() const override;
};

}  // namespace cerium
