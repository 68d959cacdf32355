#include <absl/cleanup/cleanup.h>

#include "catalyst/analysis/analysis_errors.h"
#include "catalyst/analysis/check_analysis.h"
#include "catalyst/analysis/name_scope.h"
#include "catalyst/analysis/rules.h"
#include "catalyst/analysis/semantic_map.h"
#include "catalyst/expressions/function_call.h"
#include "catalyst/expressions/subquery.h"
#include "catalyst/plans/unresolved.h"

namespace cerium::analysis {
namespace {

/// The expression as the enclosing query would write it.
ExprPtr stripOuterReferences(const Expression& expression) {
  return expression.transformUp(
      [](const OuterReference& outer) -> Rewrite { return outer.toAttribute(); });
}

/// What a subquery reads of the enclosing query: columns, and aggregates that have only such
/// columns as their input, which the enclosing query computes. Each use counts, because the name of
/// the result column lists them all.
Expressions outerExpressionsOf(const LogicalPlan& plan) {
  Expressions found;
  const auto collect = [&](this const auto& self, const Expression& expression) -> void {
    if (!expression.contains<OuterReference>()) return;
    if (expression.is<AggregateExpression>() && expression.contains<AttributeReference>()) {
      throw errors::mixedOuterAndLocalReferences(expression);
    }
    if (expression.is<AggregateExpression, OuterReference>()) {
      found.push_back(stripOuterReferences(expression));
      return;
    }
    for (const ExprPtr& child : expression.children()) self(*child);
  };
  if (!plan.mayContain<OuterReference>()) return found;
  plan.forEach([&](const LogicalPlan& each) {
    for (const ExprPtr& expression : each.expressions()) collect(*expression);
  });
  return found;
}

template <class Subquery>
Rewrite resolve(const Subquery& subquery, const OuterScope& scope, AnalysisContext& context) {
  if (subquery.plan->resolved()) return kNoChange;
  const absl::Cleanup restore = [&, enclosing = std::exchange(context.outerScope, scope)] {
    context.outerScope = enclosing;
  };
  const PlanPtr plan = context.resolveQuery(subquery.plan);
  checkResolved(*plan);
  return subquery.with([&](Subquery& copy) {
    copy.plan = plan;
    copy.outerAttrs = outerExpressionsOf(*plan);
  });
}

PlanPtr readAggregatesFrom(const PlanPtr& subquery, const SemanticMap& columns) {
  return subquery->transformAllExpressions([&](const AggregateExpression& call) -> Rewrite {
    if (!call.contains<OuterReference>()) return kNoChange;
    const AttributePtr column = columns.find(*stripOuterReferences(call));
    if (!column) return kNoChange;
    return outerReferenceTo(*column);
  });
}

}  // namespace

/// Resolves the plan of each subquery. A name that it lacks may be a column of this operator's
/// input, but not of a query further out. In HAVING, the input of the aggregation comes first.
Rule resolveSubquery(AnalysisContext& context) {
  return Rule::bottomUp("ResolveSubquery", [&](const LogicalPlan& plan) -> Rewrite {
    if (plan.resolved() || !plan.childrenResolved() || !mayContainSubquery(plan)) return kNoChange;
    const auto* having = plan.as<UnresolvedHaving>();
    const NameScope input(plan.children(), context.resolver, NameScope::OnAmbiguity::kFindNothing);
    const NameScope grouped(having ? having->child->children() : std::span<const PlanPtr>(),
                            context.resolver);
    const OuterScope scope = [&](const NameParts& name) {
      const AttributePtr column = grouped.find(name);
      return column ? column : input.find(name);
    };
    return plan.transformExpressionsUp(
        [&](const ScalarSubquery& subquery) { return resolve(subquery, scope, context); },
        [&](const Exists& subquery) { return resolve(subquery, scope, context); },
        [&](const InSubquery& subquery) { return resolve(subquery, scope, context); });
  });
}

/// Where a subquery in HAVING aggregates outer columns, the enclosing Aggregate has come to compute
/// that. This makes the subquery read its result: `max(outer(a#1))` becomes `outer(max(a)#2)`.
Rule updateOuterReferences() {
  return Rule::wholePlan("UpdateOuterReferences", [](const LogicalPlan& root) -> Rewrite {
    return root.resolveOperatorsUp([](const Filter& filter, const Aggregate& aggregate) -> Rewrite {
      if (!filter.resolved() || !filter.condition->mayContain<OuterReference>()) return kNoChange;
      const SemanticMap columns(aggregate.aggregateExpressions);
      return filter.transformExpressionsUp([&](const SubqueryExpression& subquery) -> Rewrite {
        return subquery.withNewPlan(readAggregatesFrom(subquery.plan, columns));
      });
    });
  });
}

}  // namespace cerium::analysis
