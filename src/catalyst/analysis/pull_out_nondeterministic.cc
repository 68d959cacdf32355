#include "catalyst/analysis/rules.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/repartition.h"

namespace cerium::analysis {
namespace {

bool isDeterministic(const ExprPtr& expression) { return expression->deterministic(); }

/// Computes the nondeterministic parts of `expressions` below `plan`, which then reads them.
Rewrite pullOut(const LogicalPlan& plan, const Expressions& expressions) {
  if (!plan.resolved() || std::ranges::all_of(expressions, isDeterministic)) return kNoChange;
  const PlanPtr& child = plan.children().front();
  Expressions columns = toExpressions(child->output());
  absl::flat_hash_map<ExprPtr, AttributePtr, TreeHash, TreeEquals> computed;
  for (const ExprPtr& expression : expressions) {
    expression->forEach([&](const Expression& part) {
      const bool isSource =
          !part.deterministic() && std::ranges::all_of(part.children(), isDeterministic);
      if (!isSource || computed.contains(ExprPtr(&part))) return;
      columns.push_back(make<Alias>(&part, "_nondeterministic"));
      computed.emplace(&part, toAttribute(*columns.back()));
    });
  }
  const PlanPtr reader = plan.transformExpressionsDown([&](const Expression& part) -> Rewrite {
    const auto column = computed.find(ExprPtr(&part));
    if (column == computed.end()) return kNoChange;
    return column->second;
  });
  return reader->withChild(make<Project>(std::move(columns), child));
}

Rewrite pullOutKeys(const LogicalPlan& plan) {
  const Rewrite wider = pullOut(plan, plan.expressions());
  if (!wider) return kNoChange;
  return make<Project>(toExpressions(plan.output()), &wider->to<LogicalPlan>());
}

}  // namespace

/// A sort or a grouping may evaluate its keys more than once for a row, so a key such as `rand()`
/// is computed beforehand.
Rule pullOutNondeterministic() {
  return Rule::wholePlan("PullOutNondeterministic", [](const LogicalPlan& root) -> Rewrite {
    if (root.deterministic()) return kNoChange;
    return root.resolveOperatorsUp(
        [](const Aggregate& aggregate) {
          return pullOut(aggregate, aggregate.groupingExpressions);
        },
        [](const Sort& sort) { return pullOutKeys(sort); },
        [](const RepartitionByExpression& repartition) { return pullOutKeys(repartition); });
  });
}

}  // namespace cerium::analysis
