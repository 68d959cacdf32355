#include "catalyst/estimation/stats_estimator.h"
#include "catalyst/expressions/runtime_filters.h"
#include "catalyst/optimizer/join_filters.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/optimizer/rules.h"

namespace cerium {
namespace {

bool isFilteredScan(const LogicalPlan& plan) {
  if (plan.is<Project, Filter>()) return isFilteredScan(*plan.children().front());
  return plan.is<SourceRelation>();
}

/// A filtered scan that has all of the column's values, and is cheap to run a second time. A join
/// only drops or repeats those values, or adds NULLs, which match nothing.
PlanPtr findCreationSide(const PlanPtr& plan, const AttributeReference& column) {
  if (!plan->outputSet().contains(column.exprId)) return nullptr;
  if (isFilteredScan(*plan)) return hasSelectivePredicate(*plan) ? plan : nullptr;
  if (!plan->is<Project, Filter, Join>()) return nullptr;
  for (const PlanPtr& child : plan->children()) {
    if (PlanPtr found = findCreationSide(child, column)) return found;
  }
  return nullptr;
}

PlanPtr creationSideOf(const JoinFilter& filter) {
  if (const auto* column = filter.otherKey->as<AttributeReference>()) {
    return findCreationSide(filter.other, *column);
  }
  const bool suits = isFilteredScan(*filter.other) && hasSelectivePredicate(*filter.other);
  return suits && isFreeToMove(filter.otherKey) ? filter.other : nullptr;
}

bool isFilteredAlready(const LogicalPlan& plan, const Expression& key) {
  return plan.exists<Filter>([&](const Filter& filter) {
    return filter.condition->exists<RuntimeFilterSubquery>(
        [&](const RuntimeFilterSubquery& each) { return each.value->semanticEquals(key); });
  });
}

class RuntimeFilterInjector {
 public:
  explicit RuntimeFilterInjector(const SqlConf& conf)
      : conf_(conf), numFiltersLeft_(conf.get(conf::kMaxRuntimeFilters)) {}

  bool isLarge(const SourceRelation& table) const {
    return table.source().sizeInBytes() >= bytesOf(conf::kBloomFilterApplicationSideThreshold);
  }

  PlanPtr inject(const JoinFilter& filter) {
    // Rows that meet a broadcast at once have no shuffle to be spared.
    const bool shuffles = sizeOf(filter.other) > bytesOf(conf::kAutoBroadcastJoinThreshold) ||
                          filter.filtered->contains<Aggregate>();
    const PlanPtr creation = shuffles ? creationSideOf(filter) : nullptr;
    if (!creation || creation->mayContain<DynamicPruningSubquery, BloomFilterMightContain>()) {
      return filter.filtered;
    }
    const PlanPtr keys = projectKey(filter.otherKey, creation);
    if (sizeOf(keys) > bytesOf(conf::kBloomFilterCreationSideThreshold) ||
        estimator_.estimate(keys).rowCount > estimator_.estimate(filter.filtered).rowCount) {
      return filter.filtered;
    }
    return filterAtScans(filter.filtered, filter.key,
                         [&](const ExprPtr& key, const SourceRelation& table) -> ExprPtr {
                           if (numFiltersLeft_ == 0 || !isLarge(table)) return nullptr;
                           if (isFilteredAlready(*filter.filtered, *key)) return nullptr;
                           --numFiltersLeft_;
                           return make<BloomFilterMightContain>(key, keys);
                         });
  }

 private:
  double bytesOf(ConfEntry<int64_t> setting) const {
    return static_cast<double>(conf_.get(setting));
  }
  double sizeOf(const PlanPtr& plan) { return estimator_.estimate(plan).sizeInBytes; }

  const SqlConf& conf_;
  int64_t numFiltersLeft_;
  StatsEstimator estimator_;
};

}  // namespace

/// Before a large table is shuffled for a join, drops the rows that fail a Bloom filter of the keys
/// of a small, filtered table on the other side. The filter is a subquery, so it is ready before
/// either side runs, whichever operator joins them.
Rule injectRuntimeFilter(const SqlConf& conf) {
  return Rule::wholePlan("InjectRuntimeFilter", [&](const LogicalPlan& plan) -> Rewrite {
    RuntimeFilterInjector injector(conf);
    const auto isLarge = [&](const SourceRelation& table) { return injector.isLarge(table); };
    if (!plan.exists<SourceRelation>(isLarge)) return kNoChange;
    return plan.transformUp([&](const Join& join) -> Rewrite {
      return addJoinFilters(join, [&](const JoinFilter& each) { return injector.inject(each); });
    });
  });
}

}  // namespace cerium
