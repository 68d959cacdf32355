#pragma once

#include "catalyst/plans/join_type.h"
#include "planner/spark_plan.h"

namespace cerium {

enum class BuildSide : uint8_t { kLeft, kRight };

/// The equalities of a hash join.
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

/// A join that holds one side in memory and streams the other past it. Either side can be held, for
/// any type of join.
class BaseJoinExec : public SparkPlan {
 public:
  JoinKeys keys;  ///< None for a nested loop.
  JoinType joinType{};
  BuildSide buildSide{};
  ExprPtr condition;    ///< May be null.
  AttributePtr exists;  ///< Only for JoinType::kExistence.
  SparkPlanPtr left;
  SparkPlanPtr right;
  auto fields(this auto& self) {
    return std::tie(self.keys, self.joinType, self.buildSide, self.condition, self.exists,
                    self.left, self.right);
  }

  bool buildsLeft() const { return buildSide == BuildSide::kLeft; }
  const SparkPlanPtr& buildPlan() const { return buildsLeft() ? left : right; }
  const SparkPlanPtr& streamedPlan() const { return buildsLeft() ? right : left; }
  const Expressions& buildKeys() const { return buildsLeft() ? keys.left : keys.right; }
  const Expressions& streamedKeys() const { return buildsLeft() ? keys.right : keys.left; }

  AttributeSet producedAttributes() const final;
  Partitioning outputPartitioning() const final;
  /// A broadcast of the build side.
  std::vector<Distribution> requiredChildDistribution() const override;

 protected:
  using SparkPlan::SparkPlan;

 private:
  std::optional<Attributes> computeOutput() const final;
  std::string argString() const final;
};

/// Whether the result depends on which build rows found a match. That is known only when the whole
/// streamed side has passed, so such a build side cannot be copied to several machines.
bool tracksBuildMatches(JoinType type, BuildSide side);

class BroadcastHashJoinExec final : public Node<BroadcastHashJoinExec, BaseJoinExec> {};

class ShuffledHashJoinExec final : public Node<ShuffledHashJoinExec, BaseJoinExec> {
 public:
  std::vector<Distribution> requiredChildDistribution() const override;
};

class BroadcastNestedLoopJoinExec final : public Node<BroadcastNestedLoopJoinExec, BaseJoinExec> {};

}  // namespace cerium
