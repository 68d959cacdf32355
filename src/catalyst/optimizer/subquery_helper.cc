#include "catalyst/optimizer/subquery_helper.h"

#include "catalyst/expressions/literal.h"
#include "catalyst/optimizer/aggregate_helper.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/plans/fresh_ids.h"

namespace cerium {
namespace {

/// Replaces the subqueries of one operator by what it joins to the operator's input.
class SubqueryJoiner {
 public:
  /// Says which plan a subquery is joined to.
  using InputFor = absl::FunctionRef<PlanPtr&(const Expression&)>;

  explicit SubqueryJoiner(const SubqueryRewrite& rewrite) : rewrite_(rewrite) {}

  ExprPtr replaceIn(const ExprPtr& expression, PlanPtr& input) {
    return replaceIn(expression, [&](const Expression&) -> PlanPtr& { return input; });
  }

  /// Works from the inside out.
  ExprPtr replaceIn(const ExprPtr& expression, InputFor inputFor, bool isNegated = false) {
    if (!mayContainSubquery(*expression)) return expression;
    ExprPtr replaced = expression->mapChildren(
        [&](const ExprPtr& child) { return replaceIn(child, inputFor, expression->is<Not>()); });
    const auto* subquery = replaced->as<SubqueryExpression>();
    if (subquery == nullptr || !rewrite_.matches(*subquery)) return replaced;
    // BETWEEN and aliases copy a subquery. The copies share one join.
    const ExprPtr key = subquery->deterministic() ? subquery->canonicalized() : replaced;
    ExprPtr& value = values_[isNegated ? ExprPtr(make<Not>(key)) : key];
    if (!value) {
      const ExprPtr unique = subquery->withNewPlan(withFreshIds(subquery->plan));
      value = rewrite_.join(unique->to<SubqueryExpression>(), isNegated, inputFor(*subquery));
    }
    return value;
  }

 private:
  const SubqueryRewrite& rewrite_;
  absl::flat_hash_map<ExprPtr, ExprPtr, TreeHash, TreeEquals> values_;
};

/// The conjuncts without subqueries go first, so that a domain is taken from fewer rows.
PlanPtr rewriteFilter(const SubqueryRewrite& rewrite, const ExprPtr& condition, PlanPtr input) {
  Expressions conjuncts = splitConjunctivePredicates(condition);
  input = filterBy(takePushable(conjuncts, Rows::kAllPass,
                                [](const ExprPtr& each) {
                                  return !each->contains<Exists, InSubquery>() &&
                                         !each->exists<ScalarSubquery>(
                                             std::mem_fn(&ScalarSubquery::isCorrelated));
                                }),
                   input);
  SubqueryJoiner joiner(rewrite);
  for (const ExprPtr& conjunct : conjuncts) {
    if (const PlanPtr filtered = rewrite.filter ? rewrite.filter(conjunct, input) : nullptr) {
      input = filtered;
    } else {
      const ExprPtr replaced = joiner.replaceIn(conjunct, input);
      input = filterBy({replaced}, input);
    }
  }
  return input;
}

/// In a join that is not inner, a subquery is joined to the one side that it reads.
PlanPtr rewriteJoin(const SubqueryRewrite& rewrite, const Join& join) {
  if (isInnerLike(join.joinType)) {
    return rewriteFilter(rewrite, join.condition, rebuildJoin(join, join.left, join.right, {}));
  }
  PlanPtr left = join.left;
  PlanPtr right = join.right;
  const ExprPtr condition = SubqueryJoiner(rewrite).replaceIn(
      join.condition, [&](const Expression& subquery) -> PlanPtr& {
        return readsOnly(&subquery, left->outputSet()) ? left : right;
      });
  return rebuildJoin(join, left, right, {condition});
}

PlanPtr rewriteUnary(const SubqueryRewrite& rewrite, const LogicalPlan& plan) {
  PlanPtr input = plan.children().front();
  SubqueryJoiner joiner(rewrite);
  const PlanPtr replaced =
      plan.mapExpressions([&](const ExprPtr& each) { return joiner.replaceIn(each, input); });
  return replaced->withChild(input);
}

/// A subquery in the arguments of a call is joined below the aggregate, and any other above it.
PlanPtr rewriteAggregate(const SubqueryRewrite& rewrite, const Aggregate& aggregate) {
  const SplitSelectList split = splitSelectList(aggregate.aggregateExpressions);
  const Expressions& keys = aggregate.groupingExpressions;
  const PlanPtr groups =
      rewriteUnary(rewrite, *make<Aggregate>(keys, concat(keys, split.calls), aggregate.child));
  return rewriteUnary(rewrite, *make<Project>(split.results, groups));
}

PlanPtr rewriteOperator(const SubqueryRewrite& rewrite, const LogicalPlan& plan) {
  if (const auto* filter = plan.as<Filter>()) {
    return rewriteFilter(rewrite, filter->condition, filter->child);
  }
  if (const auto* join = plan.as<Join>()) return rewriteJoin(rewrite, *join);
  if (const auto* aggregate = plan.as<Aggregate>()) return rewriteAggregate(rewrite, *aggregate);
  return rewriteUnary(rewrite, plan);
}

}  // namespace

PlanPtr SubqueryRewrite::apply(const LogicalPlan& plan) const {
  const auto holdsMatch = [&](const ExprPtr& expression) {
    return mayContainSubquery(*expression) && expression->exists<SubqueryExpression>(matches);
  };
  if (!mayContainSubquery(plan) || std::ranges::none_of(plan.expressions(), holdsMatch)) {
    return &plan;
  }
  return projectTo(plan.output(), rewriteOperator(*this, plan));
}

PlanPtr withoutIdleOrderOrLimit(const PlanPtr& plan) {
  if (plan->is<Project>()) return plan->mapChildren(withoutIdleOrderOrLimit);
  if (const auto* sort = plan->as<Sort>()) return withoutIdleOrderOrLimit(sort->child);
  const auto* limit = plan->as<GlobalLimit>();
  if (limit == nullptr || !limit->child->is<LocalLimit>()) return plan;
  const PlanPtr& input = limit->child->children().front();
  const std::optional<int64_t> rows = input->maxRows();
  const bool isIdle = rows && *rows <= limit->limitExpr->to<Literal>().value.asInt64();
  return isIdle ? withoutIdleOrderOrLimit(input) : plan;
}

PlanPtr forExistenceTest(const PlanPtr& plan) {
  const auto* aggregate = plan->as<Aggregate>();
  const bool isGrouped = aggregate != nullptr && !aggregate->groupingExpressions.empty();
  const bool keepsARow = plan->is<GlobalLimit, LocalLimit>() && plan->maxRows() != 0;
  if (!isGrouped && !keepsARow && !plan->is<Project, Sort>()) return plan;
  return forExistenceTest(plan->children().front());
}

}  // namespace cerium
