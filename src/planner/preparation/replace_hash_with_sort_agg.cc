#include "planner/preparation/replace_hash_with_sort_agg.h"

#include "planner/operators/hash_aggregate.h"

namespace cerium {
namespace {

/// Null unless there are keys, all of which have an order.
Ptr<SortAggregateExec> asSortAggregate(const HashAggregateExec& hash) {
  const auto isOrderable = [](const ExprPtr& key) { return key->dataType().isOrderable(); };
  const Expressions& keys = hash.groupingExpressions;
  if (keys.empty() || !std::ranges::all_of(keys, isOrderable)) return nullptr;
  return make<SortAggregateExec>(hash.wholeGroups, keys, hash.calls, hash.resultExpressions,
                                 hash.child);
}

}  // namespace

/// Under `cerium.aggregate.preferSort`, aggregates by sorting wherever that is possible.
Rule preferSortAggregate(const SqlConf& conf) {
  const bool isPreferred = conf.get(conf::kPreferSortAggregate);
  return Rule::bottomUp("PreferSortAggregate", [=](const HashAggregateExec& hash) -> Rewrite {
    if (!isPreferred) return kNoChange;
    return asSortAggregate(hash);
  });
}

/// A partial aggregate whose input is sorted by its keys already, as above a window or a merge
/// join, needs no table.
Rule replaceHashWithSortAgg() {
  return Rule::bottomUp("ReplaceHashWithSortAgg", [](const HashAggregateExec& hash) -> Rewrite {
    if (hash.wholeGroups || hash.child->outputOrdering().empty()) return kNoChange;
    Ptr<SortAggregateExec> sorted = asSortAggregate(hash);
    if (!sorted || !hash.child->isSortedBy(sorted->requiredChildOrdering().front())) {
      return kNoChange;
    }
    return sorted;
  });
}

}  // namespace cerium
