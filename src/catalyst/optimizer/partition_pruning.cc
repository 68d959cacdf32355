#include "catalyst/estimation/stats_estimator.h"
#include "catalyst/expressions/runtime_filters.h"
#include "catalyst/optimizer/join_filters.h"
#include "catalyst/optimizer/rules.h"

namespace cerium {
namespace {

bool readsOnlyPartitionColumns(const Expression& key, const SourceRelation& table) {
  const Schema partitionColumns = table.source().partitionSchema();
  return std::ranges::all_of(key.references(), [&](const AttributePtr& column) {
    const std::string& name = table.columns[*ordinalOf(column->exprId, table.columns)]->name;
    return std::ranges::contains(partitionColumns, name, &StructField::name);
  });
}

PlanPtr prunePartitions(const JoinFilter& filter, StatsEstimator& estimator) {
  // A subquery that held another would be copied at each level, and grow exponentially.
  if (!hasSelectivePredicate(*filter.other) || filter.other->mayContain<DynamicPruningSubquery>()) {
    return filter.filtered;
  }
  return filterAtScans(
      filter.filtered, filter.key, [&](const ExprPtr& key, const SourceRelation& table) -> ExprPtr {
        if (!readsOnlyPartitionColumns(*key, table)) return nullptr;
        const double tableRows = estimator.estimate(projectKey(key, &table)).rowCount;
        if (estimator.estimate(filter.other).rowCount > tableRows) return nullptr;
        return make<DynamicPruningSubquery>(key, projectKey(filter.otherKey, filter.other));
      });
}

bool readsPartitionedTable(const LogicalPlan& plan) {
  return plan.exists<SourceRelation>(
      [](const SourceRelation& table) { return !table.source().partitionSchema().empty(); });
}

}  // namespace

/// Where a table is joined on a partition column with a smaller, filtered side, reads only the
/// partitions that this side has. PlanDynamicPruningFilters decides where its keys come from.
///
///     Join (day = d)              Join (day = d)
///     :- fact                =>   :- Filter dynamicpruning [day]
///     +- Filter (year = 7)        :  :  +- Project [d] of the right side
///        +- dates                 :  +- fact
///                                 +- Filter (year = 7)
///                                    +- dates
Rule partitionPruning() {
  return Rule::wholePlan("PartitionPruning", [](const LogicalPlan& plan) -> Rewrite {
    if (!readsPartitionedTable(plan)) return kNoChange;
    StatsEstimator estimator;
    return plan.transformUp([&](const Join& join) -> Rewrite {
      return addJoinFilters(
          join, [&](const JoinFilter& filter) { return prunePartitions(filter, estimator); });
    });
  });
}

}  // namespace cerium
