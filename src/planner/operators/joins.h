#pragma once

#include "catalyst/plans/join_type.h"
#include "planner/spark_plan.h"

namespace cerium {

enum class BuildSide : uint8_t { kLeft, kRight };

/// The equalities of a join.
struct JoinKeys {
  Expressions left;
  Expressions right;
  /// For each key, whether NULL matches NULL.
  std::vector<uint8_t> nullSafe;
  /// Whether this is the anti join of a NOT IN, where a NULL on either side counts as a match.
  bool nullAware = false;
  auto fields(this auto& self) {
    return std::tie(self.left, self.right, self.nullSafe, self.nullAware);
  }
};

/// What all joins have.
class JoinExec : public SparkPlan {
 public:
  JoinKeys keys;  ///< None for a nested loop.
  JoinType joinType{};
  ExprPtr condition;    ///< May be null.
  AttributePtr exists;  ///< Only for JoinType::kExistence.
  SparkPlanPtr left;
  SparkPlanPtr right;

  AttributeSet producedAttributes() const final;

 protected:
  using SparkPlan::SparkPlan;

  /// For a join of inputs that are both partitioned by their keys.
  std::vector<Distribution> clusteredByKeys() const;
  Partitioning partitioningOfShuffledJoin() const;
  /// Whether `side` has the order, once each key of the other side is replaced with its equal.
  bool sideIsSortedBy(BuildSide side, const SortOrders& required) const;

 private:
  std::optional<Attributes> computeOutput() const final;
};

/// A join that holds one side in memory and streams the other past it. Either side can be held, for
/// any type of join.
class BaseJoinExec : public JoinExec {
 public:
  BuildSide buildSide{};
  auto fields(this auto& self) {
    return std::tie(self.keys, self.joinType, self.buildSide, self.condition, self.exists,
                    self.left, self.right);
  }

  bool buildsLeft() const { return buildSide == BuildSide::kLeft; }
  const SparkPlanPtr& buildPlan() const { return buildsLeft() ? left : right; }
  const SparkPlanPtr& streamedPlan() const { return buildsLeft() ? right : left; }
  const Expressions& buildKeys() const { return buildsLeft() ? keys.left : keys.right; }
  const Expressions& streamedKeys() const { return buildsLeft() ? keys.right : keys.left; }

  Partitioning outputPartitioning() const override;
  /// A broadcast of the build side.
  std::vector<Distribution> requiredChildDistribution() const override;

 protected:
  using JoinExec::JoinExec;

 private:
  std::string argString() const override;
};

/// Whether the result depends on which build rows found a match. That is known only when the whole
/// streamed side has passed, so such a build side cannot be copied to several machines.
bool tracksBuildMatches(JoinType type, BuildSide side);

class BroadcastHashJoinExec final : public Node<BroadcastHashJoinExec, BaseJoinExec> {
 public:
  SortOrders outputOrdering() const override;
  bool isSortedBy(const SortOrders& required) const override;

 private:
  /// An outer join gives the unmatched rows of each batch after its pairs.
  bool keepsStreamedOrder() const;
};

class ShuffledHashJoinExec final : public Node<ShuffledHashJoinExec, BaseJoinExec> {
 public:
  /// Whether a hint or a setting asks for this operator, so that no other may take its place.
  bool isRequested = false;
  auto fields(this auto& self) {
    return std::tuple_cat(self.BaseJoinExec::fields(), std::tie(self.isRequested));
  }

  Partitioning outputPartitioning() const override { return partitioningOfShuffledJoin(); }
  std::vector<Distribution> requiredChildDistribution() const override { return clusteredByKeys(); }
};

class BroadcastNestedLoopJoinExec final : public Node<BroadcastNestedLoopJoinExec, BaseJoinExec> {};

/// An inner join that pairs every partition of one side with every partition of the other, and so
/// needs no exchange.
class CartesianProductExec final : public Node<CartesianProductExec, BaseJoinExec> {
 public:
  Partitioning outputPartitioning() const override { return {}; }
  std::vector<Distribution> requiredChildDistribution() const override {
    return std::vector<Distribution>(2);
  }

 private:
  std::string argString() const override { return condition ? condition->toString() : ""; }
};

/// Whether the keys have an order.
bool canBeMerged(const Expressions& keys);

/// Walks through each pair of partitions side by side. Both are sorted by their keys.
class SortMergeJoinExec final : public Node<SortMergeJoinExec, JoinExec> {
 public:
  auto fields(this auto& self) {
    return std::tie(self.keys, self.joinType, self.condition, self.exists, self.left, self.right);
  }

  Partitioning outputPartitioning() const override { return partitioningOfShuffledJoin(); }
  SortOrders outputOrdering() const override;
  bool isSortedBy(const SortOrders& required) const override;
  std::vector<Distribution> requiredChildDistribution() const override { return clusteredByKeys(); }
  std::vector<SortOrders> requiredChildOrdering() const override;

 private:
  std::string argString() const override;
};

}  // namespace cerium
