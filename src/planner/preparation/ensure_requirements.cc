#include "planner/operators/basic_operators.h"
#include "planner/operators/exchanges.h"
#include "planner/operators/joins.h"
#include "planner/operators/scans.h"
#include "planner/preparation/preparation_rules.h"

namespace cerium {
namespace {

/// The keys in the order of `wanted`, if the `own` side of them is a permutation of that.
std::optional<JoinKeys> permuteKeys(const JoinKeys& keys, const Expressions& own,
                                    const Expressions& wanted) {
  if (own.size() != wanted.size()) return std::nullopt;
  std::vector<bool> isTaken(own.size());
  JoinKeys permuted;
  for (const ExprPtr& key : wanted) {
    size_t i = 0;
    while (i < own.size() && (isTaken[i] || !same(own[i], key))) ++i;
    if (i == own.size()) return std::nullopt;
    isTaken[i] = true;
    permuted.left.push_back(keys.left[i]);
    permuted.right.push_back(keys.right[i]);
    permuted.nullSafe.push_back(keys.nullSafe[i]);
  }
  return permuted;
}

/// The hash of keys depends on their order, so a join takes the order that a side already has.
JoinKeys reorderJoinKeys(const JoinExec& join) {
  for (const auto& [side, own] :
       {std::tie(join.left, join.keys.left), std::tie(join.right, join.keys.right)}) {
    const Partitioning partitioning = side->outputPartitioning();
    if (partitioning.kind != Partitioning::Kind::kHash) continue;
    for (const Expressions& wanted : partitioning.keyLists()) {
      if (std::optional<JoinKeys> keys = permuteKeys(join.keys, own, wanted)) return *keys;
    }
  }
  return join.keys;
}

/// The number of partitions, if `plan` is hashed by exactly these keys. To be clustered in some
/// other way is not enough for a join, whose sides must send equal keys to the same partition.
std::optional<int> partitionsByKeys(const SparkPlan& plan, const Expressions& keys) {
  const Partitioning partitioning = plan.outputPartitioning();
  const auto isSame = [&](const Expressions& own) { return std::ranges::equal(own, keys, same); };
  if (partitioning.kind != Partitioning::Kind::kHash ||
      std::ranges::none_of(partitioning.keyLists(), isSame)) {
    return std::nullopt;
  }
  return partitioning.numPartitions;
}

/// Both sides, partitioned alike. One that is already so sets the number, unless the other must be
/// shuffled anyway and that would take an exchange's few partitions for the whole join.
SparkPlans coPartition(const JoinExec& join, const JoinKeys& keys, int defaultPartitions) {
  SparkPlans sides = {join.left, join.right};
  const auto isSingle = [](const SparkPlanPtr& side) {
    return side->outputPartitioning().kind == Partitioning::Kind::kSingle;
  };
  if (std::ranges::all_of(sides, isSingle)) return sides;

  const std::array sideKeys = {keys.left, keys.right};
  const std::array existing = {partitionsByKeys(*join.left, keys.left),
                               partitionsByKeys(*join.right, keys.right)};
  if (existing[0] && existing[0] == existing[1]) return sides;
  std::optional<int> best;
  for (size_t i = 0; i < sides.size(); ++i) {
    const bool isTooFew = sides[i]->is<ShuffleExchangeExec>() && existing[i] < defaultPartitions;
    if (!isTooFew) best = std::max(best, existing[i]);
  }
  const int numPartitions = best.value_or(defaultPartitions);
  for (size_t i = 0; i < sides.size(); ++i) {
    if (existing[i] == numPartitions) continue;
    const auto* undone = sides[i]->as<ShuffleExchangeExec>();
    sides[i] = make<ShuffleExchangeExec>(
        Partitioning{Partitioning::Kind::kHash, sideKeys[i], numPartitions},
        undone ? undone->child : sides[i]);
  }
  return sides;
}

SparkPlanPtr ensureDistribution(const SparkPlanPtr& child, const Distribution& required,
                                int numPartitions) {
  if (required.kind == Distribution::Kind::kUnspecified) return child;
  if (child->outputPartitioning().satisfies(required)) return child;
  const Partitioning standard = Partitioning::of(required, numPartitions);
  if (required.kind == Distribution::Kind::kBroadcast) {
    return make<BroadcastExchangeExec>(standard, child);
  }
  return make<ShuffleExchangeExec>(standard, child);
}

SparkPlanPtr ensureOrderings(const SparkPlanPtr& plan) {
  const std::vector<SortOrders> orderings = plan->requiredChildOrdering();
  auto required = orderings.begin();
  return plan->mapChildren([&](const SparkPlanPtr& child) -> SparkPlanPtr {
    const SortOrders& ordering = *required++;
    if (ordering.empty() || child->isSortedBy(ordering)) return child;
    return make<SortExec>(ordering, /*global=*/false, child);
  });
}

/// Whether the partitions and the order that `plan` claims are there at no further cost.
bool comesInSortedPartitions(const SparkPlan& plan) {
  if (plan.is<ProjectExec, FilterExec>()) return comesInSortedPartitions(*plan.children().front());
  const auto* sort = plan.as<SortExec>();
  return sort ? sort->isSortBy : plan.is<SortMergeJoinExec, RangeExec>();
}

/// A merge needs no table, and beats a hash join if its inputs need no exchange and no sort.
SparkPlanPtr mergeIfSorted(const Ptr<ShuffledHashJoinExec>& join) {
  const bool mayMerge = !join->isRequested && canBeMerged(join->keys.left) &&
                        comesInSortedPartitions(*join->left) &&
                        comesInSortedPartitions(*join->right);
  if (!mayMerge) return join;
  SparkPlanPtr merge = make<SortMergeJoinExec>(join->keys, join->joinType, join->condition,
                                               join->exists, join->left, join->right);
  return ensureOrderings(merge) == merge ? merge : SparkPlanPtr(join);
}

template <class Exec>
Ptr<Exec> withCoPartitionedSides(const Exec& join, int numPartitions) {
  const JoinKeys keys = reorderJoinKeys(join);
  const SparkPlans sides = coPartition(join, keys, numPartitions);
  return join.with([&](Exec& copy) {
    copy.keys = keys;
    copy.left = sides[0];
    copy.right = sides[1];
  });
}

}  // namespace

/// Puts an exchange or a sort under each operator whose child lacks the distribution or the order
/// that it needs.
Rule ensureRequirements(const SqlConf& conf) {
  const auto numPartitions = static_cast<int>(conf.get(conf::kShufflePartitions));
  return Rule::bottomUp("EnsureRequirements", [=](const SparkPlan& plan) -> Rewrite {
    if (const auto* join = plan.as<ShuffledHashJoinExec>()) {
      return mergeIfSorted(withCoPartitionedSides(*join, numPartitions));
    }
    if (const auto* join = plan.as<SortMergeJoinExec>()) {
      return ensureOrderings(withCoPartitionedSides(*join, numPartitions));
    }
    const std::vector<Distribution> distributions = plan.requiredChildDistribution();
    auto required = distributions.begin();
    return ensureOrderings(plan.mapChildren([&](const SparkPlanPtr& child) {
      return ensureDistribution(child, *required++, numPartitions);
    }));
  });
}

}  // namespace cerium
