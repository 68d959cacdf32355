#include "catalyst/optimizer/hint_rules.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/repartition.h"

namespace cerium {
namespace {

/// A shuffle undoes how its child has spread the rows.
Rewrite skipEarlierSpread(const LogicalPlan& shuffle) {
  const PlanPtr& child = shuffle.children().front();
  const auto* sort = child->as<Sort>();
  const bool isUndone =
      sort ? sort->global || shuffle.is<RebalancePartitions>() : child->is<RepartitionOperation>();
  if (!isUndone) return &shuffle;
  return skipEarlierSpread(*shuffle.withChild(child->children().front()));
}

Rewrite collapseCoalesce(const Repartition& coalesce) {
  std::optional<int> numBelow;
  if (const auto* below = coalesce.child->as<Repartition>()) {
    if (!below->shuffle) {
      const int fewest = std::min(coalesce.numPartitions, below->numPartitions);
      return make<Repartition>(fewest, /*shuffle=*/false, below->child);
    }
    numBelow = below->numPartitions;
  } else if (const auto* byKeys = coalesce.child->as<RepartitionByExpression>()) {
    numBelow = byKeys->optNumPartitions;
  }
  return numBelow && *numBelow <= coalesce.numPartitions ? coalesce.child : kNoChange;
}

}  // namespace

/// Makes one of two adjacent repartitionings, unless the second joins the first one's partitions.
Rule collapseRepartition() {
  return Rule::bottomUp(
      "CollapseRepartition",
      [](const Repartition& repartition) -> Rewrite {
        if (!repartition.shuffle) return collapseCoalesce(repartition);
        return repartition.child->is<Sort>() ? kNoChange : skipEarlierSpread(repartition);
      },
      [](const RepartitionByExpression& repartition) { return skipEarlierSpread(repartition); },
      [](const RebalancePartitions& rebalance) { return skipEarlierSpread(rebalance); });
}

/// Constant keys send all the rows to one partition, so the others need not exist.
Rule optimizeRepartition() {
  return Rule::bottomUp(
      "OptimizeRepartition", [](const RepartitionByExpression& repartition) -> Rewrite {
        const Expressions& keys = repartition.partitionExpressions;
        const auto isConstant = [](const ExprPtr& key) { return key->foldable(); };
        if (repartition.optNumPartitions || keys.empty() ||
            !std::ranges::all_of(keys, isConstant)) {
          return kNoChange;
        }
        return make<RepartitionByExpression>(keys, repartition.child, 1);
      });
}

}  // namespace cerium
