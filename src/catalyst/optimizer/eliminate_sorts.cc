#include "catalyst/optimizer/aggregate_helper.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/optimizer/rules.h"
#include "catalyst/plans/repartition.h"

namespace cerium {
namespace {

/// `plan` without the sorts that only decide the order of its rows.
PlanPtr removeSorts(const PlanPtr& plan) {
  if (!plan->mayContain<Sort>()) return plan;
  if (const auto* sort = plan->as<Sort>()) return removeSorts(sort->child);
  if (!plan->is<Project, Filter, RepartitionOperation>() || !allDeterministic(plan->expressions()))
    return plan;
  return plan->mapChildren(removeSorts);
}

/// A sum of floating-point numbers depends on their order too.
bool dependsOnOrder(const Ptr<AggregateExpression>& call) {
  return call->function->orderSensitive() || !call->deterministic() ||
         call->dataType().isFloatingPoint();
}

}  // namespace

/// Removes constant sort keys, and sorts whose order nothing observes.
Rule eliminateSorts() {
  return Rule::bottomUp(
      "EliminateSorts",
      [](const Sort& sort) -> Rewrite {
        SortOrders order = sort.order;
        std::erase_if(order, [](const Ptr<SortOrder>& key) { return key->child->foldable(); });
        if (order.empty() || sort.child->maxRows().value_or(2) <= 1) return sort.child;
        const bool replacesOrder = sort.global && allDeterministic(sort.expressions());
        return make<Sort>(order, sort.global, replacesOrder ? removeSorts(sort.child) : sort.child);
      },
      [](const Join& join) -> Rewrite {
        return allDeterministic(join.expressions()) ? join.mapChildren(removeSorts) : kNoChange;
      },
      [](const Aggregate& aggregate) -> Rewrite {
        if (std::ranges::any_of(aggregateCallsOf(aggregate), dependsOnOrder)) return kNoChange;
        return aggregate.mapChildren(removeSorts);
      });
}

}  // namespace cerium
