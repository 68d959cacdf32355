// Most subqueries are correlated only through predicates, which can be pulled up to become the
// condition of the join. For the others there is the domain join.

#include "catalyst/optimizer/decorrelate_inner_query.h"

#include "catalyst/expressions/conditional_expressions.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/optimizer/aggregate_helper.h"
#include "catalyst/optimizer/correlated_limits.h"
#include "catalyst/optimizer/domain_join.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/plans/generate.h"
#include "catalyst/plans/relations.h"
#include "catalyst/plans/repartition.h"
#include "catalyst/plans/window.h"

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

PulledUp pullUp(const PlanPtr& plan);

/// Pulls up the conditions of the input of an aggregate or a window, in a form that reads only the
/// columns that the operator must take as further keys. That works only for equalities: with any
/// other condition, an outer row would match several groups.
PulledUp pullUpAsKeys(const LogicalPlan& parent) {
  if (operatorReadsOuter(parent)) return std::nullopt;
  PulledUp input = pullUp(parent.children().front());
  if (!input) return std::nullopt;
  Expressions computed;
  for (ExprPtr& condition : input->conditions) {
    if (condition->references().empty()) continue;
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
    condition = make<BinaryComparison>(equality->op, toAttribute(*inner), outer);
  }
  if (!computed.empty()) {
    input->plan =
        make<Project>(concat(toExpressions(input->plan->output()), computed), input->plan);
  }
  return input;
}

Expressions withColumns(const Expressions& list, const AttributeSet& columns) {
  return concat(list, toExpressions((columns - AttributeSet(toAttributes(list))).toVector()));
}

PulledUp pullUpThroughAggregate(const Aggregate& aggregate) {
  PulledUp result = pullUpAsKeys(aggregate);
  if (!result) return std::nullopt;
  const AttributeSet keys = referencesOf(result->conditions);
  result->plan = make<Aggregate>(withColumns(aggregate.groupingExpressions, keys),
                                 withColumns(aggregate.aggregateExpressions, keys), result->plan);
  return result;
}

PulledUp pullUpThroughWindow(const Window& window) {
  PulledUp result = pullUpAsKeys(window);
  if (!result) return std::nullopt;
  result->plan = partitionAlso(window, referencesOf(result->conditions).toVector(), result->plan);
  return result;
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
  if (const auto* window = plan->as<Window>()) return pullUpThroughWindow(*window);
  if (const auto* aggregate = plan->as<Aggregate>()) {
    // Grouping would lose the row that an aggregate without keys gives for no input.
    if (aggregate->groupingExpressions.empty()) return std::nullopt;
    return pullUpThroughAggregate(*aggregate);
  }
  const auto* filter = plan->as<Filter>();
  const bool worksRowByRow = plan->is<Project, Sort, Generate, RepartitionOperation>();
  if (!filter && (!worksRowByRow || operatorReadsOuter(*plan))) return std::nullopt;

  PulledUp result = pullUp(plan->children().front());
  if (!result) return std::nullopt;
  if (filter != nullptr) {
    result->plan = filterBy(pullConjuncts(filter->condition, result->conditions), result->plan);
  } else if (const auto* project = plan->as<Project>()) {
    result->plan = projectAlso(*project, referencesOf(result->conditions), result->plan);
  } else {
    result->plan = plan->withChild(result->plan);
  }
  return result;
}

/// Left-joins the aggregate's groups to `outer`. An outer row without a group gets what each call
/// gives for no rows, so that a count is 0 and not NULL.
Expressions joinAggregate(const Aggregate& aggregate, PlanPtr& outer) {
  const SplitSelectList split = splitSelectList(aggregate.aggregateExpressions);
  if (!split.calls.empty()) {
    const Ptr<Aggregate> calls =
        make<Aggregate>(Expressions{}, split.calls, replaceCorrelatedLimits(aggregate.child));
    const PulledUp pulled = pullUpThroughAggregate(*calls);
    const Decorrelated groups = pulled ? *pulled : groupByDomain(*calls, outer);
    outer = make<Join>(outer, groups.plan, JoinType::kLeftOuter,
                       conjunction(bindOuterReferences(groups.conditions, outer->output())));
  }
  return substitute(split.results, paddedResultsOf(split.calls));
}

}  // namespace

bool isCorrelated(const LogicalPlan& plan) {
  return plan.mayContain<OuterReference>() && plan.exists(operatorReadsOuter);
}

Decorrelated decorrelateInnerQuery(const PlanPtr& subquery, const PlanPtr& outer) {
  const PlanPtr plan = replaceCorrelatedLimits(subquery);
  const PulledUp pulled = pullUp(plan);
  if (!pulled) return decorrelateByDomainJoin(plan, outer);
  return {pulled->plan, bindOuterReferences(pulled->conditions, outer->output())};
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

ExprPtr SingleRow::valueOrNull(size_t column) const {
  const ExprPtr& value = values[column];
  if (conditions.empty()) return value;
  return make<If>(conjunction(conditions), value, nullLiteral(value->dataType()));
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
      row.conditions.push_back(bindOuterReferences(own.front(), outer->output()));
    } else {
      row.values = own;
    }
  }
  for (ExprPtr& value : row.values) value = bindOuterReferences(stripAlias(value), outer->output());
  return row;
}

ExprPtr bindOuterReferences(const ExprPtr& expression, const Attributes& outer) {
  return expression->transformUp([&](const OuterReference& reference) -> Rewrite {
    const std::optional<size_t> ordinal = ordinalOf(reference.exprId, outer);
    if (!ordinal) throw errors::notImplemented("A reference to a query two or more levels out");
    return outer[*ordinal];
  });
}

Expressions bindOuterReferences(const Expressions& expressions, const Attributes& outer) {
  Expressions bound;
  for (const ExprPtr& each : expressions) bound.push_back(bindOuterReferences(each, outer));
  return bound;
}

PlanPtr projectAlso(const Project& project, const AttributeSet& columns, const PlanPtr& input) {
  return make<Project>(withColumns(project.projectList, columns), input);
}

PlanPtr partitionAlso(const Window& window, const Attributes& columns, const PlanPtr& input) {
  const Expressions keys = concat(toExpressions(columns), window.partitionSpec);
  return make<Window>(window.windowExpressions, keys, window.orderSpec, input)
      ->transformExpressionsUp([&](const WindowSpecDefinition& spec) -> Rewrite {
        return spec.with([&](WindowSpecDefinition& copy) { copy.partitionSpec = keys; });
      });
}

}  // namespace cerium
