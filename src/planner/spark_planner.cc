#include "planner/spark_planner.h"

#include <fmt/format.h>

#include "catalyst/rules/rule_executor.h"
#include "planner/preparation/bucketing.h"
#include "planner/preparation/preparation_rules.h"
#include "planner/preparation/remove_redundant.h"
#include "planner/preparation/replace_hash_with_sort_agg.h"
#include "planner/strategies/in_memory_scans.h"
#include "planner/strategies/partitions.h"
#include "planner/strategies/python_batches.h"
#include "planner/strategies/python_evals.h"
#include "planner/strategies/recursion.h"
#include "planner/strategies/scan_operation.h"
#include "planner/strategies/strategy.h"
#include "planner/strategies/window.h"

namespace cerium {
namespace {

class SparkPlanner {
 public:
  explicit SparkPlanner(const SqlConf& conf)
      : strategies_{
            withCteStrategy(),
            recursion(),
            dataSourceV2Strategy(),
            fileSourceStrategy(conf),
            inMemoryScans(),
            specialLimits(),
            nondeterministicOperators(),
            aggregation(),
            windowStrategy(),
            joinSelection(conf, estimator_),
            repartitions(conf),
            pythonEvals(),
            pythonBatches(),
            basicOperators(),
        } {}

  /// The first strategy that applies plans the top, and what it leaves for later is planned in
  /// turn.
  SparkPlanPtr plan(const LogicalPlan& logical) const {
    for (const Strategy& strategy : strategies_) {
      if (const SparkPlanPtr top = strategy.apply(logical)) {
        return top->transformUp(
            [&](const PlanLater& later) -> Rewrite { return plan(*later.plan); });
      }
    }
    throw errors::internal(fmt::format("No strategy plans {}", logical.simpleString()));
  }

 private:
  StatsEstimator estimator_;
  std::vector<Strategy> strategies_;
};

/// Pruning comes after EnsureRequirements, so that it can take a join's very exchange.
std::vector<Rule> preparations(const SqlConf& conf) {
  return {
      coalesceBucketsInJoin(conf),     planSubqueries(conf),
      removeRedundantProjects(conf),   preferSortAggregate(conf),
      ensureRequirements(conf),        replaceHashWithSortAgg(),
      removeRedundantSorts(conf),      disableUnnecessaryBucketedScan(conf),
      planDynamicPruningFilters(conf),
  };
}

SparkPlanPtr applyOnce(std::vector<Rule> rules, const SparkPlanPtr& plan,
                       QueryPlanningTracker* tracker) {
  const RuleExecutor::Batch batch{"Preparations", RuleExecutor::fixedPoint(1), std::move(rules)};
  return RuleExecutor({batch}).execute(plan, tracker);
}

}  // namespace

SparkPlanPtr createSparkPlan(const PlanPtr& optimizedPlan, const SqlConf& conf) {
  return SparkPlanner(conf).plan(*make<ReturnAnswer>(optimizedPlan));
}

SparkPlanPtr prepareForExecution(const SparkPlanPtr& sparkPlan, const SqlConf& conf,
                                 QueryPlanningTracker* tracker) {
  std::vector<Rule> rules = preparations(conf);
  rules.push_back(reuseExchangeAndSubquery(conf));
  return applyOnce(std::move(rules), sparkPlan, tracker);
}

SparkPlanPtr prepareSubquery(const SparkPlanPtr& sparkPlan, const SqlConf& conf) {
  return applyOnce(preparations(conf), sparkPlan, nullptr);
}

}  // namespace cerium
