#pragma once

#include <vector>

#include "catalyst/expressions/sort_order.h"
#include "catalyst/plans/query_plan.h"
#include "planner/partitioning.h"

namespace cerium {

class SparkPlan;
using SparkPlanPtr = Ptr<SparkPlan>;
using SparkPlans = std::vector<SparkPlanPtr>;

/// A physical operator. It says what runs and what it needs of its input. The execution layer
/// lowers it to pipelines.
class SparkPlan : public PlanTree<SparkPlan> {
 public:
  static constexpr Family kFamily = Family::kSparkPlan;

  /// The class's name without `Exec`.
  std::string simpleString() const override;

  virtual Partitioning outputPartitioning() const { return {}; }
  /// The order of the rows within each partition. Where lowering does not keep the partitions
  /// apart, it holds for the whole stream.
  virtual SortOrders outputOrdering() const { return {}; }
  /// Whether each partition is in this order. It may know more than `outputOrdering` says, since
  /// joins and aliases make one key stand for another.
  virtual bool isSortedBy(const SortOrders& required) const;

  /// One for each child.
  virtual std::vector<Distribution> requiredChildDistribution() const {
    return std::vector<Distribution>(children().size());
  }
  virtual std::vector<SortOrders> requiredChildOrdering() const {
    return std::vector<SortOrders>(children().size());
  }

 protected:
  using PlanTree::PlanTree;

  virtual bool hasParenthesizedArguments() const { return false; }

 private:
  void deriveProperties() final;
};

/// An operator that keeps its one child's partitioning and ordering.
class OrderPreservingExec : public SparkPlan {
 public:
  Partitioning outputPartitioning() const override { return children()[0]->outputPartitioning(); }
  SortOrders outputOrdering() const override { return children()[0]->outputOrdering(); }

 protected:
  using SparkPlan::SparkPlan;
};

}  // namespace cerium
