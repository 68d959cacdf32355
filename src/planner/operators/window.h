#pragma once

#include "catalyst/plans/window.h"
#include "planner/spark_plan.h"

namespace cerium {

class WindowExec final : public Node<WindowExec, OrderPreservingExec> {
 public:
  Expressions windowExpressions;
  Expressions partitionSpec;
  SortOrders orderSpec;
  SparkPlanPtr child;
  auto fields(this auto& self) {
    return std::tie(self.windowExpressions, self.partitionSpec, self.orderSpec, self.child);
  }

  std::vector<Distribution> requiredChildDistribution() const override;
  std::vector<SortOrders> requiredChildOrdering() const override;

 private:
  std::optional<Attributes> computeOutput() const override;
  std::string argString() const override;
};

/// Drops rows whose rank is above the limit, before they are exchanged and sorted. It is Spark's
/// partial mode, but needs no sorted input.
class WindowGroupLimitExec final : public Node<WindowGroupLimitExec, OrderPreservingExec> {
 public:
  Expressions partitionSpec;
  SortOrders orderSpec;
  Ptr<WindowFunction> rankLikeFunction;
  int limit = 0;
  SparkPlanPtr child;
  auto fields(this auto& self) {
    return std::tie(self.partitionSpec, self.orderSpec, self.rankLikeFunction, self.limit,
                    self.child);
  }

 private:
  std::string argString() const override;
};

}  // namespace cerium
