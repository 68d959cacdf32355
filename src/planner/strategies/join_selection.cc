#include "catalyst/estimation/join_cost.h"
#include "catalyst/plans/patterns.h"
#include "planner/operators/joins.h"
#include "planner/strategies/strategy.h"

namespace cerium {
namespace {

double buildCost(const Statistics& side) { return Volume::of(side).hashTableBytes(); }

/// The side that is cheaper to hold. Its keys also filter the other side's scans.
BuildSide chooseBuildSide(const Join& join, StatsEstimator& estimator) {
  return buildCost(estimator.estimate(join.left)) < buildCost(estimator.estimate(join.right))
             ? BuildSide::kLeft
             : BuildSide::kRight;
}

template <class JoinExec>
SparkPlanPtr makeJoin(const Join& join, const EquiJoinKeys& keys, BuildSide side,
                      bool nullAware = false) {
  return make<JoinExec>(
      JoinKeys{keys.leftKeys, keys.rightKeys, {std::from_range, keys.nullSafe}, nullAware},
      join.joinType, side, keys.otherCondition, join.exists, planLater(join.left),
      planLater(join.right));
}

}  // namespace

/// A join with equalities is a hash join, and any other is a nested loop.
Strategy joinSelection(const SqlConf& conf, StatsEstimator& estimator) {
  return Strategy("JoinSelection", [&](const Join& join) -> Rewrite {
    if (const auto keys = extractSingleColumnNullAwareAntiJoin(join)) {
      return makeJoin<BroadcastHashJoinExec>(join, *keys, BuildSide::kRight, /*nullAware=*/true);
    }
    const BuildSide side = chooseBuildSide(join, estimator);
    const auto keys = extractEquiJoinKeys(join);
    if (!keys) {
      return makeJoin<BroadcastNestedLoopJoinExec>(join, {.otherCondition = join.condition}, side);
    }
    const Statistics& build = estimator.estimate(side == BuildSide::kLeft ? join.left : join.right);
    const bool canBroadcast =
        !tracksBuildMatches(join.joinType, side) &&
        build.sizeInBytes <= static_cast<double>(conf.get(conf::kAutoBroadcastJoinThreshold));
    return canBroadcast ? makeJoin<BroadcastHashJoinExec>(join, *keys, side)
                        : makeJoin<ShuffledHashJoinExec>(join, *keys, side);
  });
}

}  // namespace cerium
