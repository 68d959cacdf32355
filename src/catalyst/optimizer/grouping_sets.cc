#include "catalyst/optimizer/grouping_sets.h"

#include "catalyst/estimation/column_estimation.h"
#include "catalyst/estimation/stats_estimator.h"
#include "catalyst/expressions/evaluator.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/optimizer/aggregate_helper.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/plans/relations.h"
#include "functions/aggregate/steps.h"

namespace cerium {
namespace {

/// What it costs to hand on a group's states and merge them, where a row of the input costs 1.
constexpr double kCostOfMerging = 1.5;

/// Whether the conjunct, in terms of one projection of an Expand, passes none of its rows.
bool rejectsProjection(const ExprPtr& conjunct, const Expressions& projection,
                       const Attributes& columns) {
  for (const AttributePtr& column : nullRejectedColumns(conjunct)) {
    const std::optional<size_t> position = ordinalOf(column->exprId, columns);
    if (position && isNullLiteral(*projection[*position])) return true;
  }
  const ExprPtr test = substitute(conjunct, byPosition(columns, projection));
  if (!test->foldable() || test->canThrow()) return false;
  return evaluateConstant(*test) != Value::ofBoolean(true);
}

/// The Expand without a Project below it that only gives columns other names, so that an Aggregate
/// which takes that place stands directly above any join.
PlanPtr withoutRenaming(const Expand& expand) {
  const auto* project = expand.child->as<Project>();
  const auto isColumn = [](const ExprPtr& each) {
    return stripAlias(each)->is<AttributeReference>();
  };
  if (project == nullptr || !std::ranges::all_of(project->projectList, isColumn)) return &expand;
  const Substitution renamed = aliasesOf(project->projectList);
  return expand.with([&](Expand& copy) {
    for (Expressions& projection : copy.projections) projection = substitute(projection, renamed);
    copy.child = project->child;
  });
}

/// Puts an Aggregate by the keys of all the sets below the Expand of grouping sets.
class FinestGrouping {
 public:
  /// `filter` stands between the two, or is null.
  FinestGrouping(const Aggregate& aggregate, const Filter* filter, const Expand& expand)
      : aggregate_(aggregate),
        filter_(filter),
        expand_(expand),
        split_(splitSelectList(aggregate.aggregateExpressions)),
        keys_(referencesOf(aggregate.groupingExpressions)) {}

  Rewrite run(StatsEstimator& estimator) {
    if (!canMergeCalls() || !findKeys()) return kNoChange;
    const Expressions finestKeys = toExpressions(finestKeys_.toVector());
    const Statistics& input = estimator.estimate(expand_.child);
    const auto numSets = static_cast<double>(projections_.size());
    const double merging = estimateGroups(finestKeys, input) * numSets * kCostOfMerging;
    if (input.rowCount + merging >= input.rowCount * numSets) return kNoChange;
    return rewrite(finestKeys);
  }

 private:
  /// Each set must give a call the same values. A filter may keep a row from all the sets, and then
  /// the arguments were not evaluated for it.
  bool canMergeCalls() const {
    if (filter_ && !(filter_->condition->deterministic() && readsOnly(filter_->condition, keys_))) {
      return false;
    }
    const auto canMerge = [&](const ExprPtr& alias) {
      const AggregateExpression& call = callOf(alias);
      return !call.isDistinct && !call.function->orderSensitive() && call.deterministic() &&
             (!filter_ || std::ranges::all_of(call.children(), isFreeToMove));
    };
    const auto isSameInAllSets = [&](const AttributePtr& column) {
      const size_t position = ordinalOf(column->exprId, expand_.columns).value();
      return std::ranges::all_of(expand_.projections, [&](const Expressions& projection) {
        return projection[position]->semanticEquals(*expand_.projections.front()[position]);
      });
    };
    return std::ranges::all_of(split_.calls, canMerge) &&
           std::ranges::all_of(referencesOf(split_.calls), isSameInAllSets);
  }

  /// Without a key, the finest grouping would make a row of an empty input.
  bool findKeys() {
    const auto isColumn = [](const ExprPtr& key) { return key->is<AttributeReference>(); };
    if (!std::ranges::all_of(aggregate_.groupingExpressions, isColumn)) return false;
    for (const Expressions& projection : expand_.projections) {
      projections_.push_back(
          substitute(toExpressions(keys_.toVector()), byPosition(expand_.columns, projection)));
      for (const ExprPtr& value : projections_.back()) {
        if (!isColumn(value) && !value->is<Literal>()) return false;
        finestKeys_.insertAll(value->references());
      }
    }
    return !finestKeys_.empty();
  }

  PlanPtr rewrite(const Expressions& finestKeys) {
    const Substitution inputs = byPosition(expand_.columns, expand_.projections.front());
    Expressions finestList = finestKeys;
    Attributes columns = keys_.toVector();
    Substitution results;
    for (const ExprPtr& alias : split_.calls) {
      const ExprPtr state = substitute(stateStepOf(callOf(alias)), inputs);
      finestList.emplace_back(make<Alias>(state, "state"));
      const AttributePtr column = columns.emplace_back(toAttribute(*finestList.back()));
      for (Expressions& projection : projections_) projection.push_back(column);
      results.emplace(toAttribute(*alias)->exprId, mergeStepOf(callOf(alias), column));
    }
    const PlanPtr sets =
        make<Expand>(projections_, columns, make<Aggregate>(finestKeys, finestList, expand_.child));
    return make<Aggregate>(aggregate_.groupingExpressions,
                           substituteInSelectList(split_.results, results),
                           filter_ ? filter_->withChild(sets) : sets);
  }

  const Aggregate& aggregate_;
  const Filter* filter_;
  const Expand& expand_;
  SplitSelectList split_;
  /// The columns of the Expand that the Aggregate groups by, and their values in each set.
  AttributeSet keys_;
  std::vector<Expressions> projections_;
  /// The columns of the Expand's input that those values read.
  AttributeSet finestKeys_;
};

}  // namespace

ExprPtr stateStepOf(const AggregateExpression& call) {
  return call.with([](AggregateExpression& copy) { copy.function = stateStepOf(copy.function); });
}

ExprPtr mergeStepOf(const AggregateExpression& call, const ExprPtr& states) {
  Expressions arguments = {states};
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    const ExprPtr& argument = call.arguments[i];
    arguments.push_back(call.function->needsConstant(i) ? argument
                                                        : nullLiteral(argument->dataType()));
  }
  return make<AggregateExpression>(mergeStepOf(call.function), std::move(arguments), call.context);
}

/// Drops the projections of an Expand whose rows cannot pass the filter above it. A column that is
/// the same in all that remain then lets PushDownPredicates take the filter further.
///
///     Filter (k = 1)                               Filter (k = 1)
///     +- Expand [[a, 0], [null, 1]], [k, id]  =>   +- Expand [[a, 0]], [k, id]
Rule pruneExpandProjections() {
  return Rule::topDown(
      "PruneExpandProjections", [](const Filter& filter, const Expand& expand) -> Rewrite {
        if (!filter.condition->deterministic()) return kNoChange;
        const Expressions conjuncts = splitConjunctivePredicates(filter.condition);
        std::vector<Expressions> kept = expand.projections;
        std::erase_if(kept, [&](const Expressions& projection) {
          return std::ranges::any_of(conjuncts, [&](const ExprPtr& conjunct) {
            return rejectsProjection(conjunct, projection, expand.columns);
          });
        });
        if (kept.size() == expand.projections.size()) return kNoChange;
        if (kept.empty()) return make<LocalRelation>(filter.output());
        return filter.withChild(make<Expand>(std::move(kept), expand.columns, expand.child));
      });
}

/// Aggregates the input of grouping sets once, by all their keys, and then merges those groups for
/// each set, if the estimates say that there are few enough of them.
///
///     Aggregate [k, id], [k, avg(x)]             Aggregate [k, id], [k, avg_merge(s)]
///     +- Expand [[x, a, 0], [x, null, 1]]   =>   +- Expand [[a, 0, s], [null, 1, s]]
///        +- t                                       +- Aggregate [a], [a, avg_state(x) AS s]
///                                                      +- t
Rule rollUpFromFinestGrouping() {
  return Rule::wholePlan("RollUpFromFinestGrouping", [](const LogicalPlan& plan) -> Rewrite {
    StatsEstimator estimator;
    return plan.transformUp([&](const Aggregate& aggregate) -> Rewrite {
      const auto* project = aggregate.child->as<Project>();
      const PlanPtr& below =
          project && onlyPicksColumns(*project) ? project->child : aggregate.child;
      const auto* filter = below->as<Filter>();
      const auto* expand = (filter ? filter->child : below)->as<Expand>();
      if (expand == nullptr) return kNoChange;
      const PlanPtr direct = withoutRenaming(*expand);
      return FinestGrouping(aggregate, filter, direct->to<Expand>()).run(estimator);
    });
  });
}

}  // namespace cerium
