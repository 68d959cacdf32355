#include "catalyst/expressions/subquery.h"
#include "catalyst/optimizer/alias_helper.h"
#include "catalyst/optimizer/rules.h"
#include "catalyst/plans/cte.h"
#include "catalyst/plans/fresh_ids.h"

namespace cerium {
namespace {

class CteInliner {
 public:
  PlanPtr inlineIn(const PlanPtr& plan) {
    if (!plan->mayContain<WithCTE, CTERelationRef>()) return plan;
    if (const auto* reference = plan->as<CTERelationRef>()) return expand(*reference);
    if (const auto* with = plan->as<WithCTE>()) {
      for (const auto& each : with->cteDefs) definitions_[each->id] = {.plan = each->child};
      return inlineIn(with->plan);
    }
    return plan->mapChildren([&](const PlanPtr& child) { return inlineIn(child); })
        ->transformExpressionsUp([&](const SubqueryExpression& subquery) -> Rewrite {
          return subquery.withNewPlan(inlineIn(subquery.plan));
        });
  }

 private:
  struct Definition {
    PlanPtr plan;
    bool isUsed = false;
  };

  /// Definitions that each use the last one twice grow exponentially.
  static constexpr int64_t kMaxCopiedOperators = 100'000;

  PlanPtr expand(const CTERelationRef& reference) {
    Definition& definition = definitions_.at(reference.cteId);
    const bool isFirstUse = !std::exchange(definition.isUsed, true);
    PlanPtr plan = inlineIn(PlanPtr(definition.plan));
    if (!isFirstUse) plan = copy(plan);
    Expressions columns;
    for (size_t i = 0; i < reference.columns.size(); ++i) {
      columns.push_back(aliasAs(plan->output()[i], *reference.columns[i]));
    }
    return make<Project>(std::move(columns), plan);
  }

  PlanPtr copy(const PlanPtr& plan) {
    if (!plan->deterministic()) {
      throw errors::notImplemented("Using a nondeterministic common table expression twice");
    }
    plan->forEach([&](const LogicalPlan&) { ++copiedOperators_; });
    if (copiedOperators_ > kMaxCopiedOperators) {
      throw errors::notImplemented("Sharing common table expressions that are too large to inline");
    }
    return withFreshIds(plan);
  }

  absl::flat_hash_map<int64_t, Definition> definitions_;
  int64_t copiedOperators_ = 0;
};

}  // namespace

/// Replaces each reference to a common table expression by its definition, in subqueries too.
Rule inlineCte() {
  return Rule::wholePlan(
      "InlineCTE", [](const LogicalPlan& plan) -> Rewrite { return CteInliner().inlineIn(&plan); });
}

}  // namespace cerium
