#include "catalyst/estimation/column_estimation.h"
#include "catalyst/estimation/stats_estimator.h"
#include "catalyst/expressions/cast.h"
#include "catalyst/optimizer/aggregate_helper.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/optimizer/rules.h"
#include "functions/function_registry.h"

namespace cerium {
namespace {

/// Grouping first must spare the join and the upper aggregate this many rows for each one that it
/// leaves them.
constexpr double kMinReduction = 4;
/// A join that drops more of its input than this does better to run first.
constexpr double kMinSurvivingFraction = 0.5;

/// Whether the call can be computed in two steps, the first of them also for rows without a match.
/// That step must not fail, so a sum needs digits to spare.
bool isDecomposable(const AggregateExpression& call) {
  if (call.isDistinct || !std::ranges::all_of(call.children(), isFreeToMove)) return false;
  const std::string& name = call.function->name();
  if (name != "sum") return name == "count" || name == "min" || name == "max";
  const DataType& type = call.arguments.front()->dataType();
  return type.isDecimal() ? type.precision() <= kMaxNarrowPrecision
                          : type.isIntegral() && !type.is(TypeKind::kLong);
}

/// The call's result, from a column of its results for parts of the group.
ExprPtr mergeOf(const AggregateExpression& call, const AttributePtr& partial) {
  const std::string& name = call.function->name();
  const ExprPtr merged =
      make<AggregateExpression>(name == "count" ? builtinAggregate("sum") : call.function,
                                Expressions{partial}, call.context);
  return orResultOfNoRows(castIfNeeded(merged, call.dataType(), call.context), call);
}

class EagerAggregation {
 public:
  EagerAggregation(const Aggregate& aggregate, const Join& join, StatsEstimator& estimator)
      : aggregate_(aggregate),
        join_(join),
        estimator_(estimator),
        split_(splitSelectList(aggregate.aggregateExpressions)) {}

  Rewrite run() {
    const auto isMovable = [](const ExprPtr& alias) { return isDecomposable(callOf(alias)); };
    if (!std::ranges::all_of(split_.calls, isMovable)) return kNoChange;
    if (const PlanPtr right = tryGrouping(join_.right)) return finish(join_.left, right);
    if (const PlanPtr left = tryGrouping(join_.left)) return finish(left, join_.right);
    return kNoChange;
  }

 private:
  /// A row of padding must add nothing to any call, as it does to `count(a)` but not to `count(*)`.
  bool ignoresPadding(const AttributeSet& side) const {
    return std::ranges::all_of(split_.calls, [&](const ExprPtr& alias) {
      return nullIntolerantColumns(callOf(alias).arguments.front()).intersects(side);
    });
  }

  /// The side, grouped by all that is read of it outside the calls. Null if that does not pay.
  PlanPtr tryGrouping(const PlanPtr& side) {
    const AttributeSet columns = side->outputSet();
    if (!referencesOf(split_.calls).subsetOf(columns)) return nullptr;
    const bool isPadded = join_.joinType == JoinType::kLeftOuter && side == join_.right;
    if (isPadded && !ignoresPadding(columns)) return nullptr;

    const AttributeSet read = join_.references() + referencesOf(aggregate_.groupingExpressions);
    const Expressions keys = toExpressions(read.filter(side->output()));
    const Statistics& input = estimator_.estimate(side);
    if (keys.empty() || estimateGroups(keys, input) * kMinReduction > input.rowCount ||
        estimator_.estimate(&join_).rowCount < input.rowCount * kMinSurvivingFraction) {
      return nullptr;
    }
    return make<Aggregate>(keys, concat(keys, split_.calls), side);
  }

  PlanPtr finish(const PlanPtr& left, const PlanPtr& right) const {
    Substitution results;
    for (const ExprPtr& alias : split_.calls) {
      const AttributePtr partial = toAttribute(*alias)->withNullability(true);
      results.emplace(partial->exprId, mergeOf(callOf(alias), partial));
    }
    return make<Aggregate>(aggregate_.groupingExpressions,
                           substituteInSelectList(split_.results, results),
                           join_.withNewChildren(Plans{left, right}));
  }

  const Aggregate& aggregate_;
  const Join& join_;
  StatsEstimator& estimator_;
  SplitSelectList split_;
};

const Join* joinBelow(const Aggregate& aggregate) {
  const auto* project = aggregate.child->as<Project>();
  const auto* join =
      (project && onlyPicksColumns(*project) ? project->child : aggregate.child)->as<Join>();
  if (join == nullptr || !join->condition || !join->condition->deterministic()) return nullptr;
  return isInnerLike(join->joinType) || join->joinType == JoinType::kLeftOuter ? join : nullptr;
}

}  // namespace

/// Aggregates the side of a join that has many rows for each key before the join, if the estimates
/// say that the join would keep most of them.
///
///     Aggregate [name], [count(x)]          Aggregate [name], [coalesce(sum(n), 0)]
///     +- Join LeftOuter, (id = k)           +- Join LeftOuter, (id = k)
///        :- one                       =>       :- one
///        +- many                               +- Aggregate [k], [k, count(x) AS n]
///                                                 +- many
Rule eagerAggregation() {
  return Rule::wholePlan("EagerAggregation", [](const LogicalPlan& plan) -> Rewrite {
    StatsEstimator estimator;
    return plan.transformUp([&](const Aggregate& aggregate) -> Rewrite {
      const Join* join = joinBelow(aggregate);
      return join ? EagerAggregation(aggregate, *join, estimator).run() : kNoChange;
    });
  });
}

}  // namespace cerium
