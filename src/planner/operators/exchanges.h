#pragma once

// An exchange states a distribution that its parent needs. Lowering decides how to meet it.

#include "planner/spark_plan.h"

namespace cerium {

class Exchange : public SparkPlan {
 public:
  Partitioning partitioning;
  SparkPlanPtr child;
  auto fields(this auto& self) { return std::tie(self.partitioning, self.child); }

  Partitioning outputPartitioning() const final { return partitioning; }

 protected:
  using SparkPlan::SparkPlan;
};

/// Why a shuffle is in the plan.
enum class ShuffleOrigin : uint8_t {
  kEnsureRequirements,
  kRepartitionByCol,
  kRepartitionByNum,
  kRebalancePartitionsByNone,
  kRebalancePartitionsByCol,
};

class ShuffleExchangeExec final : public Node<ShuffleExchangeExec, Exchange> {
 public:
  ShuffleOrigin shuffleOrigin = ShuffleOrigin::kEnsureRequirements;
  auto fields(this auto& self) {
    return std::tie(self.partitioning, self.child, self.shuffleOrigin);
  }

  /// Whether the query itself asks for these partitions.
  bool isRequested() const { return shuffleOrigin != ShuffleOrigin::kEnsureRequirements; }

  std::string_view nodeName() const override { return "Exchange"; }

 private:
  std::string argString() const override;
};

class BroadcastExchangeExec final : public Node<BroadcastExchangeExec, Exchange> {
 private:
  std::string argString() const override { return partitioning.toString(); }
};

}  // namespace cerium
