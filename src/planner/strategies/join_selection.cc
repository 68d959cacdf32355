#include "catalyst/estimation/join_cost.h"
#include "catalyst/expressions/predicates.h"
#include "catalyst/expressions/runtime_filters.h"
#include "catalyst/plans/patterns.h"
#include "planner/operators/joins.h"
#include "planner/strategies/strategy.h"

namespace cerium {
namespace {

/// The operators that one join could become. Each is null if it cannot run that join.
class JoinCandidates {
 public:
  JoinCandidates(const Join& join, const SqlConf& conf, StatsEstimator& estimator)
      : join_(join), conf_(conf), estimator_(estimator), keys_(extractEquiJoinKeys(join)) {}

  /// What `cerium.join.force` asks for.
  SparkPlanPtr forced() const {
    const std::string kind = conf_.get(conf::kForcedJoin);
    if (kind == "NESTED_LOOP") return nestedLoop(cheaperOf(kBoth));
    if (kind == "BROADCAST") return broadcastHash(kBoth);
    if (kind == "SHUFFLE_HASH") return shuffledHash(kBoth, /*isRequested=*/true);
    if (kind == "MERGE") return sortMerge();
    return kind == "SHUFFLE_REPLICATE_NL" ? cartesianProduct() : nullptr;
  }

  SparkPlanPtr nullAwareAnti() const {
    const std::optional<EquiJoinKeys> keys = extractSingleColumnNullAwareAntiJoin(join_);
    if (!keys) return nullptr;
    JoinKeys nullAware = toJoinKeys(*keys);
    nullAware.nullAware = true;
    return makeJoin<BroadcastHashJoinExec>(nullAware, BuildSide::kRight, nullptr);
  }

  /// The first of the hints that can be followed, in Spark's order.
  SparkPlanPtr hinted() const {
    using enum JoinStrategyHint;
    if (const Sides sides = sidesWith(kBroadcast); sides.any()) {
      if (!keys_) return nestedLoop(cheaperOf(sides));
      if (SparkPlanPtr plan = broadcastHash(sides)) return plan;
    }
    if (SparkPlanPtr plan = sidesWith(kMerge).any() ? sortMerge() : nullptr) return plan;
    if (SparkPlanPtr plan = shuffledHash(sidesWith(kShuffleHash), /*isRequested=*/true))
      return plan;
    return sidesWith(kShuffleReplicateNl).any() ? cartesianProduct() : nullptr;
  }

  /// The cheaper side is held, and its keys filter the other side's scans. It is broadcast if it is
  /// small enough. So is a small side that prunes the other's partitions. Never null.
  SparkPlanPtr cheapest() const {
    const Sides pruning{prunesOtherSide(BuildSide::kLeft), prunesOtherSide(BuildSide::kRight)};
    if (SparkPlanPtr plan = broadcastHash(pruning)) return plan;
    const BuildSide side = cheaperOf(kBoth);
    const bool isSmall = fitsBroadcast(side);
    if (!keys_)
      return isSmall || !isInnerLike(join_.joinType) ? nestedLoop(side) : cartesianProduct();
    const Sides only{side == BuildSide::kLeft, side == BuildSide::kRight};
    if (SparkPlanPtr plan = isSmall ? broadcastHash(only) : nullptr) return plan;
    return shuffledHash(only, /*isRequested=*/false);
  }

 private:
  /// The sides that may be held.
  struct Sides {
    bool left;
    bool right;

    bool any() const { return left || right; }
  };
  static constexpr Sides kBoth{true, true};

  Sides sidesWith(JoinStrategyHint strategy) const {
    return {join_.hint.leftHint == strategy, join_.hint.rightHint == strategy};
  }

  const Statistics& statisticsOf(BuildSide side) const {
    return estimator_.estimate(side == BuildSide::kLeft ? join_.left : join_.right);
  }

  bool fitsBroadcast(BuildSide side) const {
    return statisticsOf(side).sizeInBytes <=
           static_cast<double>(conf_.get(conf::kAutoBroadcastJoinThreshold));
  }

  bool prunesOtherSide(BuildSide side) const {
    const bool isLeft = side == BuildSide::kLeft;
    const PlanPtr& other = isLeft ? join_.right : join_.left;
    if (!keys_ || !other->mayContain<DynamicPruningSubquery>() || !fitsBroadcast(side))
      return false;
    return other->exists<Filter>([&](const Filter& filter) {
      return filter.condition->exists<DynamicPruningSubquery>([&](const auto& pruning) {
        return pruning.usesAnyOf(isLeft ? keys_->leftKeys : keys_->rightKeys);
      });
    });
  }

  BuildSide cheaperOf(Sides sides) const {
    const auto cost = [&](BuildSide side) {
      return Volume::of(statisticsOf(side)).hashTableBytes();
    };
    const bool isLeft =
        sides.left && (!sides.right || cost(BuildSide::kLeft) < cost(BuildSide::kRight));
    return isLeft ? BuildSide::kLeft : BuildSide::kRight;
  }

  SparkPlanPtr broadcastHash(Sides sides) const {
    sides.left &= !tracksBuildMatches(join_.joinType, BuildSide::kLeft);
    sides.right &= !tracksBuildMatches(join_.joinType, BuildSide::kRight);
    if (!keys_ || !sides.any()) return nullptr;
    return makeJoin<BroadcastHashJoinExec>(toJoinKeys(*keys_), cheaperOf(sides),
                                           keys_->otherCondition);
  }

  SparkPlanPtr shuffledHash(Sides sides, bool isRequested) const {
    if (!keys_ || !sides.any()) return nullptr;
    return makeJoin<ShuffledHashJoinExec>(toJoinKeys(*keys_), cheaperOf(sides),
                                          keys_->otherCondition, isRequested);
  }

  SparkPlanPtr sortMerge() const {
    if (!keys_ || !canBeMerged(keys_->leftKeys)) return nullptr;
    return make<SortMergeJoinExec>(toJoinKeys(*keys_), join_.joinType, keys_->otherCondition,
                                   join_.exists, planLater(join_.left), planLater(join_.right));
  }

  SparkPlanPtr nestedLoop(BuildSide side) const {
    return makeJoin<BroadcastNestedLoopJoinExec>({}, side, conditionWithKeysFirst());
  }

  SparkPlanPtr cartesianProduct() const {
    if (!isInnerLike(join_.joinType)) return nullptr;
    return makeJoin<CartesianProductExec>({}, cheaperOf(kBoth), conditionWithKeysFirst());
  }

  /// As in a hash join, the rest of the condition can raise an error only where the keys are equal.
  ExprPtr conditionWithKeysFirst() const {
    if (!keys_) return join_.condition;
    Expressions conjuncts;
    for (size_t i = 0; i < keys_->leftKeys.size(); ++i) {
      const auto op = keys_->nullSafe[i] ? ComparisonOp::kEqualNullSafe : ComparisonOp::kEqual;
      conjuncts.push_back(make<BinaryComparison>(op, keys_->leftKeys[i], keys_->rightKeys[i]));
    }
    conjuncts.append_range(splitConjunctivePredicates(keys_->otherCondition));
    return conjunction(std::move(conjuncts));
  }

  static JoinKeys toJoinKeys(const EquiJoinKeys& keys) {
    return {keys.leftKeys, keys.rightKeys, {std::from_range, keys.nullSafe}};
  }

  template <class Exec, class... More>
  SparkPlanPtr makeJoin(const JoinKeys& keys, BuildSide side, const ExprPtr& condition,
                        More... more) const {
    return make<Exec>(keys, join_.joinType, side, condition, join_.exists, planLater(join_.left),
                      planLater(join_.right), more...);
  }

  const Join& join_;
  const SqlConf& conf_;
  StatsEstimator& estimator_;
  std::optional<EquiJoinKeys> keys_;
};

}  // namespace

/// Hints choose first, and then cost. By cost, a join with equalities is a hash join, and any other
/// a nested loop or a cartesian product. EnsureRequirements may still find its inputs fit to merge.
Strategy joinSelection(const SqlConf& conf, StatsEstimator& estimator) {
  return Strategy("JoinSelection", [&](const Join& join) -> Rewrite {
    const JoinCandidates candidates(join, conf, estimator);
    if (const SparkPlanPtr plan = candidates.forced()) return plan;
    if (const SparkPlanPtr plan = candidates.nullAwareAnti()) return plan;
    if (const SparkPlanPtr plan = candidates.hinted()) return plan;
    return candidates.cheapest();
  });
}

}  // namespace cerium
