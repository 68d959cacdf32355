#include "planner/operators/basic_operators.h"
#include "planner/operators/exchanges.h"
#include "planner/preparation/preparation_rules.h"

namespace cerium {
namespace {

bool same(const ExprPtr& left, const ExprPtr& right) { return left->semanticEquals(*right); }

bool orderingSatisfies(const SortOrders& ordering, const SortOrders& required) {
  return std::ranges::mismatch(ordering, required, same).in2 == required.end();
}

/// Two inputs that are joined must send equal keys to the same partition. It is not enough that
/// each is clustered in a way of its own.
bool isCoPartitioned(const Partitioning& actual, const Partitioning& standard) {
  return actual.kind == standard.kind && actual.numPartitions == standard.numPartitions &&
         std::ranges::equal(actual.expressions, standard.expressions, same);
}

SparkPlanPtr ensureDistribution(const SparkPlanPtr& child, const Distribution& required,
                                bool hasSibling, int numPartitions) {
  if (required.kind == Distribution::Kind::kUnspecified) return child;
  const Partitioning actual = child->outputPartitioning();
  const Partitioning standard = Partitioning::of(required, numPartitions);
  const bool mustMatchSibling = hasSibling && required.kind == Distribution::Kind::kClustered;
  if (mustMatchSibling ? isCoPartitioned(actual, standard) : actual.satisfies(required)) {
    return child;
  }
  if (required.kind == Distribution::Kind::kBroadcast) {
    return make<BroadcastExchangeExec>(standard, child);
  }
  return make<ShuffleExchangeExec>(standard, child);
}

SparkPlanPtr ensureOrdering(const SparkPlanPtr& child, const SortOrders& required) {
  if (required.empty() || orderingSatisfies(child->outputOrdering(), required)) return child;
  return make<SortExec>(required, /*global=*/false, child);
}

}  // namespace

/// Puts an exchange or a sort under each operator whose child lacks the distribution or the order
/// that it needs.
Rule ensureRequirements(const SqlConf& conf) {
  const auto numPartitions = static_cast<int>(conf.get(conf::kShufflePartitions));
  return Rule::bottomUp("EnsureRequirements", [=](const SparkPlan& plan) -> Rewrite {
    const std::vector<Distribution> distributions = plan.requiredChildDistribution();
    const std::vector<SortOrders> orderings = plan.requiredChildOrdering();
    SparkPlans children(std::from_range, plan.children());
    for (size_t i = 0; i < children.size(); ++i) {
      children[i] = ensureOrdering(
          ensureDistribution(children[i], distributions[i], children.size() > 1, numPartitions),
          orderings[i]);
    }
    return plan.withNewChildren(children);
  });
}

}  // namespace cerium
