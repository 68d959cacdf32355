#include "catalyst/plans/cte.h"
#include "planner/operators/reuse.h"
#include "planner/strategies/strategy.h"

namespace cerium {
namespace {

SparkPlanPtr planWithDefinitions(const WithCTE& with, const PlanPtr& query) {
  SparkPlans definitions;
  for (const auto& each : with.cteDefs) {
    definitions.push_back(make<CTERelationDefExec>(each->id, planLater(each->child)));
  }
  return make<WithCTEExec>(std::move(definitions), planLater(query));
}

}  // namespace

/// The common table expressions that were not inlined.
Strategy withCteStrategy() {
  return Strategy(
      "WithCTEStrategy",
      [](const ReturnAnswer& /*root*/, const WithCTE& with) -> Rewrite {
        return planWithDefinitions(with, make<ReturnAnswer>(with.plan));
      },
      [](const WithCTE& with) -> Rewrite { return planWithDefinitions(with, with.plan); },
      [](const CTERelationRef& reference) -> Rewrite {
        return make<CTERelationScanExec>(reference.cteId, reference.columns);
      });
}

}  // namespace cerium
