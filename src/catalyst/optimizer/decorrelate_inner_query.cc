// Most subqueries are correlated only through predicates, which can be pulled up to become the
// condition of the join. For the others there is the domain join.

#include "catalyst/optimizer/decorrelate_inner_query.h"

#include "catalyst/optimizer/aggregate_helper.h"
#include "catalyst/optimizer/alias_helper.h"
#include "catalyst/optimizer/domain_join.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/plans/relations.h"

namespace cerium {
namespace {

/// Until the end, its conditions hold outer references.
using PulledUp = std::optional<Decorrelated>;

bool readsOuter(const ExprPtr& expression) { return expression->contains<OuterReference>(); }

bool operatorReadsOuter(const LogicalPlan& plan) {
  return std::ranges::any_of(plan.expressions(), readsOuter);
}

/// Moves the correlated conjuncts to `pulled`, with those behind them that they may guard. Returns
/// the others.
Expressions pullConjuncts(const ExprPtr& condition, Expressions& pulled) {
  Expressions kept;
  for (const ExprPtr& conjunct : splitConjunctivePredicates(condition)) {
    const bool isGuarded = !pulled.empty() && conjunct->canThrow() && !mayBeJoinKey(conjunct);
    (readsOuter(conjunct) || isGuarded ? pulled : kept).push_back(conjunct);
  }
  return kept;
}

/// Adds the inner sides of the input's conditions to the keys. That works only for equalities: with
/// any other condition, an outer row would match several groups.
PulledUp groupByConditions(const Aggregate& aggregate, const Decorrelated& input) {
  Expressions computed;
  AttributeSet keys;
  Expressions conditions;
  for (const ExprPtr& condition : input.conditions) {
    if (condition->references().empty()) {
      conditions.push_back(condition);
      continue;
    }
    const auto* equality = condition->as<BinaryComparison>();
    if (!equality || (!asEquality(*equality) && equality->op != ComparisonOp::kEqualNullSafe)) {
      return std::nullopt;
    }
    ExprPtr inner = equality->left;
    ExprPtr outer = equality->right;
    if (readsOuter(inner)) std::swap(inner, outer);
    if (readsOuter(inner) || !outer->references().empty()) return std::nullopt;
    if (!inner->is<AttributeReference>()) {
      inner = computed.emplace_back(make<Alias>(inner, "_groupingexpression"));
    }
    keys.insert(toAttribute(*inner));
    conditions.emplace_back(make<BinaryComparison>(equality->op, toAttribute(*inner), outer));
  }
  const auto withKeys = [&](const Expressions& list) {
    return concat(list, toExpressions((keys - AttributeSet(toAttributes(list))).toVector()));
  };
  PlanPtr child = input.plan;
  if (!computed.empty())
    child = make<Project>(concat(toExpressions(child->output()), computed), child);
  return Decorrelated{make<Aggregate>(withKeys(aggregate.groupingExpressions),
                                      withKeys(aggregate.aggregateExpressions), child),
                      conditions};
}

PulledUp pullUp(const PlanPtr& plan);

PulledUp pullUpThroughAggregate(const Aggregate& aggregate) {
  if (operatorReadsOuter(aggregate)) return std::nullopt;
  const PulledUp input = pullUp(aggregate.child);
  return input ? groupByConditions(aggregate, *input) : std::nullopt;
}

PulledUp pullUpThroughJoin(const Join& join) {
  const JoinType type = join.joinType;
  if (!isInnerLike(type)) {
    // A predicate that decides about matches cannot be applied after the join.
    if (operatorReadsOuter(join) || (preservesRight(type) && isCorrelated(*join.left)) ||
        (type != JoinType::kRightOuter && isCorrelated(*join.right))) {
      return std::nullopt;
    }
  }
  const PulledUp left = pullUp(join.left);
  const PulledUp right = pullUp(join.right);
  if (!left || !right) return std::nullopt;
  Expressions conditions = concat(left->conditions, right->conditions);
  Expressions kept = isInnerLike(type) ? pullConjuncts(join.condition, conditions)
                                       : splitConjunctivePredicates(join.condition);
  return Decorrelated{rebuildJoin(join, left->plan, right->plan, std::move(kept)), conditions};
}

PulledUp pullUp(const PlanPtr& plan) {
  if (!isCorrelated(*plan)) return Decorrelated{plan};
  if (const auto* join = plan->as<Join>()) return pullUpThroughJoin(*join);
  if (const auto* aggregate = plan->as<Aggregate>()) {
    // Grouping would lose the row that an aggregate without keys gives for no input.
    if (aggregate->groupingExpressions.empty()) return std::nullopt;
    return pullUpThroughAggregate(*aggregate);
  }
  const auto* filter = plan->as<Filter>();
  if (!filter && (!plan->is<Project, Sort>() || operatorReadsOuter(*plan))) return std::nullopt;

  PulledUp result = pullUp(plan->children().front());
  if (!result) return std::nullopt;
  if (filter != nullptr) {
    result->plan = filterBy(pullConjuncts(filter->condition, result->conditions), result->plan);
  } else if (const auto* project = plan->as<Project>()) {
    const AttributeSet hidden = referencesOf(result->conditions) - project->outputSet();
    result->plan =
        make<Project>(concat(project->projectList, toExpressions(hidden.toVector())), result->plan);
  } else {
    result->plan = plan->withChild(result->plan);
  }
  return result;
}

Expressions bindAll(const Expressions& expressions, const LogicalPlan& outer) {
  Expressions bound;
  for (const ExprPtr& each : expressions) bound.push_back(bindOuterReferences(each, outer));
  return bound;
}

/// Left-joins the aggregate's groups to `outer`. An outer row without a group gets what each call
/// gives for no rows, so that a count is 0 and not NULL.
Expressions joinAggregate(const Aggregate& aggregate, PlanPtr& outer) {
  const SplitSelectList split = splitSelectList(aggregate.aggregateExpressions);
  if (!split.calls.empty()) {
    const Ptr<Aggregate> calls = make<Aggregate>(Expressions{}, split.calls, aggregate.child);
    const PulledUp pulled = pullUpThroughAggregate(*calls);
    const Decorrelated groups = pulled ? *pulled : groupByDomain(*calls, outer);
    outer = make<Join>(outer, groups.plan, JoinType::kLeftOuter,
                       conjunction(bindAll(groups.conditions, *outer)));
  }
  return substitute(split.results, paddedResultsOf(split.calls));
}

}  // namespace

bool isCorrelated(const LogicalPlan& plan) {
  return plan.mayContain<OuterReference>() && plan.exists(operatorReadsOuter);
}

Decorrelated decorrelateInnerQuery(const PlanPtr& subquery, const PlanPtr& outer) {
  const PulledUp pulled = pullUp(subquery);
  if (!pulled) return decorrelateByDomainJoin(subquery, outer);
  return {pulled->plan, bindAll(pulled->conditions, *outer)};
}

bool isSingleRow(const LogicalPlan& subquery) {
  // Each projection is inlined into the next, which multiplies their sizes.
  constexpr int kMaxProjections = 3;
  const LogicalPlan* plan = &subquery;
  for (int projections = 0; plan->is<Project, Filter>(); plan = plan->children().front().get()) {
    if (plan->is<Project>() && ++projections > kMaxProjections) return false;
    if (!allDeterministic(plan->expressions())) return false;
  }
  const auto* aggregate = plan->as<Aggregate>();
  return aggregate ? aggregate->groupingExpressions.empty() : plan->is<OneRowRelation>();
}

SingleRow joinSingleRow(const PlanPtr& subquery, PlanPtr& outer) {
  if (subquery->is<OneRowRelation>()) return {};
  SingleRow row;
  if (const auto* aggregate = subquery->as<Aggregate>()) {
    row.values = joinAggregate(*aggregate, outer);
  } else {
    const PlanPtr& input = subquery->children().front();
    row = joinSingleRow(input, outer);
    const Expressions own =
        substitute(subquery->expressions(), byPosition(input->output(), row.values));
    if (subquery->is<Filter>()) {
      row.conditions.push_back(bindOuterReferences(own.front(), *outer));
    } else {
      row.values = own;
    }
  }
  for (ExprPtr& value : row.values) value = bindOuterReferences(stripAlias(value), *outer);
  return row;
}

}  // namespace cerium
