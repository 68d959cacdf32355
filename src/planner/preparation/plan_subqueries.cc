#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/runtime_filters.h"
#include "planner/operators/joins.h"
#include "planner/operators/subquery.h"
#include "planner/preparation/preparation_rules.h"
#include "planner/spark_planner.h"

namespace cerium {
namespace {

SparkPlanPtr planSubquery(const SubqueryExpression& subquery, SubqueryResult result,
                          const SqlConf& conf) {
  require(!subquery.isCorrelated(), "A correlated subquery must be rewritten before planning");
  return make<SubqueryExec>(SubqueryLabel{subquery.exprId},
                            prepareSubquery(createSparkPlan(subquery.plan, conf), conf), result);
}

class PruningPlanner {
 public:
  explicit PruningPlanner(const SqlConf& conf) : conf_(conf) {}

  /// A join's build side is finished before its broadcast is offered to the streamed side.
  SparkPlanPtr plan(const SparkPlanPtr& node) {
    if (!node->mayContain<DynamicPruningSubquery>()) return node;
    const auto* join = node->as<BroadcastHashJoinExec>();
    if (join == nullptr || !conf_.get(conf::kExchangeReuse)) {
      return node->mapChildren([&](const SparkPlanPtr& child) { return plan(child); })
          ->transformExpressionsUp([&](const DynamicPruningSubquery& pruning) -> Rewrite {
            return make<DynamicPruningExpression>(planTest(pruning));
          });
    }
    const SparkPlanPtr build = plan(join->buildPlan());
    broadcasts_.push_back({join->buildKeys(), build});
    const SparkPlanPtr streamed = plan(join->streamedPlan());
    broadcasts_.pop_back();
    return join->withNewChildren(join->buildsLeft() ? SparkPlans{build, streamed}
                                                    : SparkPlans{streamed, build});
  }

 private:
  struct Broadcast {
    Expressions keys;
    SparkPlanPtr exchange;
  };

  ExprPtr planTest(const DynamicPruningSubquery& pruning) const {
    const ExprPtr& key = pruning.keys().projectList.front();
    for (const Broadcast& broadcast : broadcasts_) {
      if (!pruning.usesAnyOf(broadcast.keys)) continue;
      return make<InSubqueryExec>(
          pruning.value,
          make<SubqueryBroadcastExec>(SubqueryLabel{pruning.exprId}, key, broadcast.exchange));
    }
    if (conf_.get(conf::kPruneWithBroadcastOnly)) return booleanLiteral(true);
    return make<InSubqueryExec>(pruning.value,
                                planSubquery(pruning, SubqueryResult::kKeySet, conf_));
  }

  const SqlConf& conf_;
  /// Those of the joins whose streamed side is being planned.
  std::vector<Broadcast> broadcasts_;
};

}  // namespace

/// Gives each scalar subquery, and each Bloom filter, a physical plan of its own.
Rule planSubqueries(const SqlConf& conf) {
  return Rule::expressionsUp(
      "PlanSubqueries",
      [&](const ScalarSubquery& subquery) -> Rewrite {
        return make<ExecScalarSubquery>(planSubquery(subquery, SubqueryResult::kValue, conf));
      },
      [&](const BloomFilterMightContain& filter) -> Rewrite {
        return make<MightContainExec>(filter.value,
                                      planSubquery(filter, SubqueryResult::kBloomFilter, conf));
      });
}

/// Takes the keys that prune a table's partitions from the broadcast of their join, which reuse
/// then computes once. Without one, the pruning is dropped, or runs the join's other side again.
Rule planDynamicPruningFilters(const SqlConf& conf) {
  return Rule::wholePlan("PlanDynamicPruningFilters", [&](const SparkPlan& root) -> Rewrite {
    return PruningPlanner(conf).plan(&root);
  });
}

}  // namespace cerium
