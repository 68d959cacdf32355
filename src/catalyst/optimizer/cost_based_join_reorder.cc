#include "catalyst/optimizer/join_order_search.h"
#include "catalyst/optimizer/rules.h"

namespace cerium {
namespace {

PlanPtr reorder(const PlanPtr& plan, StatsEstimator& estimator) {
  if (!plan->mayContain<Join>()) return plan;
  std::optional<JoinGraph> graph = JoinGraph::extract(plan);
  if (!graph) {
    return plan->mapChildren([&](const PlanPtr& child) { return reorder(child, estimator); });
  }
  for (JoinGraph::Input& input : graph->inputs) input.plan = reorder(input.plan, estimator);
  return make<Project>(toExpressions(plan->output()), findBestJoinOrder(*graph, estimator));
}

}  // namespace

/// Orders adjacent joins by their estimated cost. Semi, anti and left outer joins find their place
/// among the inner ones, and two inputs whose keys equal a third can be joined directly.
Rule costBasedJoinReorder() {
  return Rule::wholePlan("CostBasedJoinReorder", [](const LogicalPlan& plan) -> Rewrite {
    StatsEstimator estimator;
    return reorder(&plan, estimator);
  });
}

}  // namespace cerium
