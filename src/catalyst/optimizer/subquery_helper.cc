#include "catalyst/optimizer/subquery_helper.h"

#include "catalyst/expressions/literal.h"
#include "catalyst/optimizer/aggregate_helper.h"
#include "catalyst/optimizer/predicate_helper.h"

namespace cerium {
namespace {

/// Replaces subqueries from the inside out. `inputFor` says which plan each is joined to.
ExprPtr replaceSubqueries(const SubqueryRewrite& rewrite, const ExprPtr& expression,
                          absl::FunctionRef<PlanPtr&(const Expression&)> inputFor,
                          bool isNegated = false) {
  if (!mayContainSubquery(*expression)) return expression;
  ExprPtr replaced = expression->mapChildren([&](const ExprPtr& child) {
    return replaceSubqueries(rewrite, child, inputFor, expression->is<Not>());
  });
  const auto* subquery = replaced->as<SubqueryExpression>();
  if (subquery == nullptr || !rewrite.matches(*subquery)) return replaced;
  return rewrite.join(*subquery, isNegated, inputFor(*subquery));
}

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
  for (const ExprPtr& conjunct : conjuncts) {
    if (rewrite.filter != nullptr && rewrite.appearsIn(conjunct)) {
      input = rewrite.filter(conjunct, input);
    } else {
      const ExprPtr replaced = rewrite.replaceIn(conjunct, input);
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
  const ExprPtr condition =
      replaceSubqueries(rewrite, join.condition, [&](const Expression& subquery) -> PlanPtr& {
        if (readsOnly(&subquery, left->outputSet())) return left;
        if (readsOnly(&subquery, right->outputSet())) return right;
        throw errors::notImplemented("A subquery that reads both sides of an outer or a semi join");
      });
  return rebuildJoin(join, left, right, {condition});
}

PlanPtr rewriteUnary(const SubqueryRewrite& rewrite, const LogicalPlan& plan) {
  PlanPtr input = plan.children().front();
  const PlanPtr replaced =
      plan.mapExpressions([&](const ExprPtr& each) { return rewrite.replaceIn(each, input); });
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

/// A selected outer column has the id of the outer query's own, which a join could not tell apart.
PlanPtr aliasOuterColumns(const PlanPtr& plan, Substitution& renamed) {
  if (!plan->mayContain<OuterReference>()) return plan;
  Substitution own;
  const PlanPtr input = plan->mapChildren([&](const PlanPtr& child) {
    Substitution ofChild;
    const PlanPtr result = aliasOuterColumns(child, ofChild);
    own.merge(ofChild);
    return result;
  });
  const bool isSelect = plan->is<Project, Aggregate>();
  renamed = own;
  return input->mapExpressions([&](const ExprPtr& entry) -> ExprPtr {
    const auto* outer = entry->as<OuterReference>();
    if (!isSelect || outer == nullptr) return substitute(entry, own);
    const Ptr<Alias> alias = make<Alias>(entry, outer->name);
    renamed[outer->exprId] = alias->toAttribute();
    return alias;
  });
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

}  // namespace

PlanPtr SubqueryRewrite::apply(const LogicalPlan& plan) const {
  if (!mayContainSubquery(plan) ||
      std::ranges::none_of(plan.expressions(), [&](const ExprPtr& e) { return appearsIn(e); })) {
    return &plan;
  }
  return projectTo(plan.output(), rewriteOperator(*this, plan));
}

ExprPtr SubqueryRewrite::replaceIn(const ExprPtr& expression, PlanPtr& input) const {
  return replaceSubqueries(*this, expression, [&](const Expression&) -> PlanPtr& { return input; });
}

bool SubqueryRewrite::appearsIn(const ExprPtr& expression) const {
  return mayContainSubquery(*expression) && expression->exists<SubqueryExpression>(matches);
}

PlanPtr prepareSubquery(const PlanPtr& plan) {
  Substitution renamed;
  return withoutIdleOrderOrLimit(aliasOuterColumns(plan, renamed));
}

}  // namespace cerium
