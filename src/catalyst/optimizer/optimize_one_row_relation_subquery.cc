#include "catalyst/expressions/literal.h"
#include "catalyst/optimizer/alias_helper.h"
#include "catalyst/optimizer/decorrelate_inner_query.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/optimizer/subquery_rules.h"
#include "catalyst/plans/generate.h"
#include "catalyst/plans/lateral_join.h"
#include "catalyst/plans/relations.h"

namespace cerium {
namespace {

Rewrite inlineScalar(const ScalarSubquery& subquery) {
  const auto* project = subquery.plan->as<Project>();
  if (project == nullptr || !project->child->is<OneRowRelation>() || !project->deterministic()) {
    return kNoChange;
  }
  return bindOuterReferences(stripAlias(project->projectList.front()),
                             subquery.references().toVector());
}

/// Runs the subquery's operators on the rows of `left`, in place of its OneRowRelation. Null unless
/// each of them works on one row at a time.
PlanPtr graftOnto(const PlanPtr& left, const PlanPtr& subquery) {
  if (subquery->is<OneRowRelation>()) return left;
  if (!subquery->is<Project, Filter, Generate>()) return nullptr;
  const PlanPtr input = graftOnto(left, subquery->children().front());
  if (!input) return nullptr;
  const PlanPtr bound = subquery->mapExpressions(
      [&](const ExprPtr& each) { return bindOuterReferences(each, left->output()); });
  const auto* project = bound->as<Project>();
  return project ? projectAlso(*project, left->outputSet(), input) : bound->withChild(input);
}

/// A left join with a table function, whose columns may be renamed, is an outer Generate.
Rewrite generateOuter(const LateralJoin& join) {
  if (join.condition && !isTrueLiteral(*join.condition)) return kNoChange;
  const LogicalPlan* plan = join.right->plan.get();
  const Attributes& columns = plan->output();
  Expressions values = toExpressions(columns);
  for (; plan->is<Project>(); plan = plan->children().front().get()) {
    values = substitute(values, aliasesOf(plan->to<Project>().projectList));
    const auto isColumn = [](const ExprPtr& value) { return value->is<AttributeReference>(); };
    if (!std::ranges::all_of(values, isColumn)) return kNoChange;
  }
  const auto* generate = plan->as<Generate>();
  if (generate == nullptr || !generate->child->is<OneRowRelation>()) return kNoChange;

  const PlanPtr padded = generate->with([&](Generate& copy) {
    copy.generator = bindOuterReferences(copy.generator, join.left->output());
    copy.outer = true;
    copy.child = join.left;
    for (AttributePtr& column : copy.generatorOutput) column = column->withNullability(true);
  });
  Expressions list = toExpressions(join.left->output());
  for (size_t i = 0; i < columns.size(); ++i) {
    list.push_back(aliasAs(values[i]->to<AttributeReference>().withNullability(true), *columns[i]));
  }
  return make<Project>(list, padded);
}

}  // namespace

/// A subquery that reads no table needs no join.
///
///     Project [(SELECT a + 1)]            =>    Project [a + 1]
///     LateralJoin (explode(outer(a)))     =>    Generate explode(a)
Rule optimizeOneRowRelationSubquery() {
  return Rule::bottomUp(
      "OptimizeOneRowRelationSubquery",
      [](const LateralJoin& join) -> Rewrite {
        if (!isInnerLike(join.joinType)) return generateOuter(join);
        const PlanPtr rows = graftOnto(join.left, join.right->plan);
        if (!rows) return kNoChange;
        return projectTo(join.output(), filterBy(splitConjunctivePredicates(join.condition), rows));
      },
      [](const LogicalPlan& plan) -> Rewrite {
        if (!plan.mayContain<OneRowRelation>()) return kNoChange;
        return plan.transformExpressionsUp(
            [](const ScalarSubquery& subquery) { return inlineScalar(subquery); });
      });
}

}  // namespace cerium
