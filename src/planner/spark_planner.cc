#include "planner/spark_planner.h"

#include <fmt/format.h>

#include "catalyst/rules/rule_executor.h"
#include "planner/preparation/preparation_rules.h"
#include "planner/strategies/strategy.h"

namespace cerium {
namespace {

class SparkPlanner {
 public:
  explicit SparkPlanner(const SqlConf& conf)
      : strategies_{
            fileSourceStrategy(), specialLimits(), aggregation(), joinSelection(conf, estimator_),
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

}  // namespace

SparkPlanPtr createSparkPlan(const PlanPtr& optimizedPlan, const SqlConf& conf) {
  return SparkPlanner(conf).plan(*make<ReturnAnswer>(optimizedPlan));
}

SparkPlanPtr prepareForExecution(const SparkPlanPtr& sparkPlan, const SqlConf& conf,
                                 QueryPlanningTracker* tracker) {
  const RuleExecutor::Batch preparations{
      "Preparations", RuleExecutor::once(), {planSubqueries(conf), ensureRequirements(conf)}};
  return RuleExecutor({preparations}).execute(sparkPlan, tracker);
}

}  // namespace cerium
