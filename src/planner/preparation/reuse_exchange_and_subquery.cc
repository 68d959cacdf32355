#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/predicates.h"
#include "planner/operators/basic_operators.h"
#include "planner/operators/exchanges.h"
#include "planner/operators/hash_aggregate.h"
#include "planner/operators/joins.h"
#include "planner/operators/limits.h"
#include "planner/operators/reuse.h"
#include "planner/operators/scans.h"
#include "planner/operators/subquery.h"
#include "planner/preparation/preparation_rules.h"

namespace cerium {
namespace {

/// The plans that have been met, to be found by their result.
class PlansByResult {
 public:
  /// What an earlier plan with the same result became, if either of the two is kept. Otherwise
  /// null.
  SparkPlanPtr find(const SparkPlan& plan, bool isKept) {
    std::vector<Entry>& entries = entries_[shapeOf(plan)];
    SparkPlanPtr canonical;
    for (Entry& entry : entries) {
      if (!isKept && !entry.isKept) continue;
      if (!canonical) canonical = plan.canonicalized();
      if (!entry.canonical) entry.canonical = entry.plan->canonicalized();
      if (entry.canonical->equals(*canonical)) return entry.rewritten;
    }
    return nullptr;
  }

  void add(const SparkPlan& plan, bool isKept, const SparkPlanPtr& rewritten) {
    entries_[shapeOf(plan)].push_back({&plan, isKept, rewritten});
  }

 private:
  struct Entry {
    SparkPlanPtr plan;
    bool isKept;
    SparkPlanPtr rewritten;
    SparkPlanPtr canonical;
  };

  /// A hash that ignores ids. Few plans share one, so few need their canonical form.
  uint64_t shapeOf(const SparkPlan& plan) {
    if (const auto known = shapes_.find(&plan); known != shapes_.end()) return known->second;
    uint64_t shape = combineHashes(hashBytes(plan.nodeName()), plan.output().size());
    if (const auto* scan = plan.as<FileSourceScanExec>()) {
      shape = combineHashes(shape, scan->relation->hash());
    }
    if (const auto* scan = plan.as<BatchScanExec>())
      shape = combineHashes(shape, scan->table->hash());
    for (const ExprPtr& expression : plan.expressions()) {
      expression->forEach<Literal>([&](const Literal& each) { shape += mixBits(each.hash()); });
    }
    for (const SparkPlanPtr& child : plan.children()) shape = combineHashes(shape, shapeOf(*child));
    return shapes_[&plan] = shape;
  }

  absl::flat_hash_map<uint64_t, std::vector<Entry>> entries_;
  absl::flat_hash_map<const SparkPlan*, uint64_t> shapes_;
};

bool isSelective(const Expressions& conjuncts) {
  return std::ranges::any_of(conjuncts, [](const ExprPtr& each) { return !each->is<IsNotNull>(); });
}

bool hasSelectiveFilter(const SparkPlan& plan) {
  return plan.exists([](const SparkPlan& each) {
    if (const auto* scan = each.as<DataSourceScanExec>()) return isSelective(scan->dataFilters);
    const auto* filter = each.as<FilterExec>();
    return filter != nullptr && isSelective(splitConjunctivePredicates(filter->condition));
  });
}

/// What the operators above mean for an exchange.
struct Consumer {
  /// Whether the rows are kept in any case, as on the build side of a join.
  bool holdsRows = false;
  /// The columns that a hash join above will filter at their scans, by the keys of a filtered side.
  AttributeSet filtered;
};

class Reuser {
 public:
  explicit Reuser(const SqlConf& conf)
      : reusesExchanges_(conf.get(conf::kExchangeReuse)),
        reusesSubqueries_(conf.get(conf::kSubqueryReuse)),
        shufflesAreKept_(conf.get(conf::kMaterializeExchanges)),
        hasRuntimeFilters_(conf.get(conf::kRuntimeFilters)) {}

  /// Plans are compared as they were, with no reuse in them. A repeat is not entered.
  SparkPlanPtr rewrite(const SparkPlan& plan, const Consumer& consumer) {
    if (!isReusable(plan, consumer)) return rewriteInputs(plan, consumer);
    const bool kept = consumer.holdsRows || isWorthKeeping(plan);
    if (const SparkPlanPtr original = seen_.find(plan, kept)) {
      if (!plan.is<Exchange>()) return make<ReusedSubqueryExec>(Original{original});
      return make<ReusedExchangeExec>(plan.output(), plan.outputPartitioning(), Original{original});
    }
    SparkPlanPtr rewritten = rewriteInputs(plan, consumer);
    seen_.add(plan, kept, rewritten);
    return rewritten;
  }

 private:
  bool isReusable(const SparkPlan& plan, const Consumer& consumer) const {
    if (!plan.deterministic()) return false;
    if (plan.is<SubqueryExec, SubqueryBroadcastExec>()) return reusesSubqueries_;
    if (!reusesExchanges_ || !plan.is<BroadcastExchangeExec, ShuffleExchangeExec>()) return false;
    // What is shared is computed in full, so that no consumer can starve another. That would undo
    // a limit's early end, or a selective join's runtime filter.
    if (plan.is<ShuffleExchangeExec>() && plan.children().front()->is<LocalLimitExec>())
      return false;
    return isWorthKeeping(plan) || !consumer.filtered.intersects(plan.outputSet());
  }

  /// On one machine a shuffle streams, so to share one is to keep rows that may not fit. Groups are
  /// few, and dear to compute.
  bool isWorthKeeping(const SparkPlan& plan) const {
    return !plan.is<ShuffleExchangeExec>() || shufflesAreKept_ ||
           plan.children().front()->is<HashAggregateExec, SortAggregateExec>();
  }

  SparkPlanPtr rewriteInputs(const SparkPlan& plan, const Consumer& consumer) {
    size_t position = 0;
    SparkPlanPtr rewritten = plan.mapChildren([&](const SparkPlanPtr& child) {
      return rewrite(*child, consumerOfChild(plan, position++, consumer));
    });
    if (!mayContainPlannedSubquery(plan)) return rewritten;
    return rewritten->transformExpressionsUp([&](const ExecSubqueryExpression& each) -> Rewrite {
      return each.mapFieldNodes([&](const TreeNode& field) -> Ptr<TreeNode> {
        if (field.is<Expression>()) return &field;
        return rewrite(field.to<SparkPlan>(), {});
      });
    });
  }

  Consumer consumerOfChild(const SparkPlan& plan, size_t position, const Consumer& above) const {
    Consumer consumer{.holdsRows = plan.is<SortExec>()};
    const SparkPlan& child = *plan.children()[position];
    AttributeSet filtered = above.filtered;
    if (const auto* project = plan.as<ProjectExec>()) {
      for (const ExprPtr& entry : project->projectList) {
        if (filtered.contains(toAttribute(*entry))) filtered.insertAll(entry->references());
      }
    } else if (plan.is<BroadcastHashJoinExec, ShuffledHashJoinExec>()) {
      const auto& join = plan.to<BaseJoinExec>();
      consumer.holdsRows = (position == 0) == join.buildsLeft();
      const bool joinsFiltered = filtered.intersects(plan.references());
      if (joinsFiltered || (!consumer.holdsRows && hasSelectiveFilter(*join.buildPlan()))) {
        filtered.insertAll(
            referencesOf(consumer.holdsRows ? join.buildKeys() : join.streamedKeys()));
      }
    }
    if (hasRuntimeFilters_) consumer.filtered = AttributeSet(filtered.filter(child.output()));
    return consumer;
  }

  bool reusesExchanges_;
  bool reusesSubqueries_;
  bool shufflesAreKept_;
  bool hasRuntimeFilters_;
  PlansByResult seen_;
};

}  // namespace

/// Replaces each exchange or subquery that has the same result as an earlier one by a reference to
/// that, in subqueries too. Nondeterministic plans stay, and so does a shuffle that costs less to
/// repeat than to keep.
Rule reuseExchangeAndSubquery(const SqlConf& conf) {
  return Rule::wholePlan("ReuseExchangeAndSubquery", [&](const SparkPlan& plan) -> Rewrite {
    return Reuser(conf).rewrite(plan, {});
  });
}

}  // namespace cerium
