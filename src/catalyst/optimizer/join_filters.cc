#include "catalyst/optimizer/join_filters.h"

#include "catalyst/expressions/function_call.h"
#include "catalyst/expressions/subquery.h"
#include "catalyst/optimizer/alias_helper.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/plans/patterns.h"

namespace cerium {
namespace {

bool suitsScan(const ExprPtr& key) {
  return isFreeToMove(key) && key->contains<AttributeReference>() &&
         !key->contains<AggregateExpression>() && !mayContainSubquery(*key);
}

PlanPtr filterBelowSelectList(const PlanPtr& plan, const Expressions& selectList,
                              const ExprPtr& key, ScanPredicateMaker make) {
  const Substitution aliases = aliasesOf(selectList);
  if (!fitsInliningBudget(key, aliases)) return plan;
  return plan->withChild(filterAtScans(plan->children().front(), substitute(key, aliases), make));
}

PlanPtr filterSides(const Join& join, const ExprPtr& key, ScanPredicateMaker make) {
  const auto filterSide = [&](const PlanPtr& side, bool isPadded) {
    return !isPadded && readsOnly(key, side->outputSet()) ? filterAtScans(side, key, make) : side;
  };
  return join.withNewChildren(Plans{filterSide(join.left, preservesRight(join.joinType)),
                                    filterSide(join.right, preservesLeft(join.joinType))});
}

}  // namespace

PlanPtr addJoinFilters(const Join& join, JoinFilterMaker make) {
  const std::optional<EquiJoinKeys> keys = extractEquiJoinKeys(join);
  if (!keys || !join.deterministic()) return &join;
  PlanPtr left = join.left;
  PlanPtr right = join.right;
  for (size_t i = 0; i < keys->leftKeys.size(); ++i) {
    const ExprPtr& leftKey = keys->leftKeys[i];
    const ExprPtr& rightKey = keys->rightKeys[i];
    if (keys->nullSafe[i] || leftKey->dataType().isNested()) continue;
    // Each side is filtered by the other only if that does not wait for it in turn.
    if (!keepsUnmatchedLeft(join.joinType) && right == join.right) {
      left = make({leftKey, left, rightKey, right});
    }
    if (!preservesRight(join.joinType) && left == join.left) {
      right = make({rightKey, right, leftKey, left});
    }
  }
  return join.withNewChildren(Plans{left, right});
}

PlanPtr filterAtScans(const PlanPtr& plan, const ExprPtr& key, ScanPredicateMaker make) {
  if (!suitsScan(key)) return plan;
  const auto* filter = plan->as<Filter>();
  const PlanPtr& input = filter ? filter->child : plan;
  if (const auto* table = input->as<SourceRelation>()) {
    const ExprPtr predicate = make(key, *table);
    if (!predicate) return plan;
    return filterBy(
        concat(splitConjunctivePredicates(filter ? filter->condition : nullptr), {predicate}),
        input);
  }
  if (filter != nullptr) return plan->withChild(filterAtScans(input, key, make));
  if (const auto* project = plan->as<Project>()) {
    return filterBelowSelectList(plan, project->projectList, key, make);
  }
  if (const auto* aggregate = plan->as<Aggregate>()) {
    return filterBelowSelectList(plan, aggregate->aggregateExpressions, key, make);
  }
  if (const auto* join = plan->as<Join>()) return filterSides(*join, key, make);
  if (!plan->is<Union>()) return plan;
  return plan->mapChildren([&](const PlanPtr& part) {
    const Substitution columns = byPosition(plan->output(), toExpressions(part->output()));
    return filterAtScans(part, substitute(key, columns), make);
  });
}

bool hasSelectivePredicate(const LogicalPlan& plan) {
  return plan.exists<Filter>([](const Filter& filter) {
    return std::ranges::any_of(splitConjunctivePredicates(filter.condition),
                               [](const ExprPtr& each) { return !each->is<IsNotNull>(); });
  });
}

PlanPtr projectKey(const ExprPtr& key, const PlanPtr& side) {
  const ExprPtr named = key->is<AttributeReference>() ? key : make<Alias>(key, "key");
  return make<Project>(Expressions{named}, side);
}

}  // namespace cerium
