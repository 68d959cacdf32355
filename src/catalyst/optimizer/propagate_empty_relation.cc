#include "catalyst/expressions/literal.h"
#include "catalyst/optimizer/alias_helper.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/optimizer/rules.h"
#include "catalyst/plans/generate.h"
#include "catalyst/plans/relations.h"
#include "catalyst/plans/repartition.h"
#include "catalyst/plans/window.h"

namespace cerium {
namespace {

bool isEmpty(const PlanPtr& plan) {
  const auto* relation = plan->as<LocalRelation>();
  return relation != nullptr && relation->numRows() == 0;
}

PlanPtr emptyLike(const LogicalPlan& plan) { return make<LocalRelation>(plan.output()); }

/// The join's result if no row of `side` has a match.
PlanPtr unmatched(const Join& join, const PlanPtr& side) {
  const AttributeSet present = side->outputSet();
  Expressions list;
  for (const AttributePtr& column : join.output()) {
    const ExprPtr padding =
        column == join.exists ? booleanLiteral(false) : nullLiteral(column->type);
    list.push_back(present.contains(column) ? ExprPtr(column) : aliasAs(padding, *column));
  }
  return make<Project>(std::move(list), side);
}

Rewrite propagateThroughJoin(const Join& join) {
  const bool neverMatches =
      join.condition && (isFalseLiteral(*join.condition) || isNullLiteral(*join.condition));
  if (!neverMatches && !isEmpty(join.left) && !isEmpty(join.right)) return kNoChange;
  const bool hasLeftRows = keepsUnmatchedLeft(join.joinType) && !isEmpty(join.left);
  const bool hasRightRows = preservesRight(join.joinType) && !isEmpty(join.right);
  if (hasLeftRows && hasRightRows) return kNoChange;
  if (!hasLeftRows && !hasRightRows) return emptyLike(join);
  return unmatched(join, hasLeftRows ? join.left : join.right);
}

Rewrite propagateThroughUnion(const Union& all) {
  Plans inputs = all.inputs;
  if (std::erase_if(inputs, isEmpty) == 0) return kNoChange;
  if (inputs.empty()) return emptyLike(all);
  const PlanPtr rest = inputs.size() == 1 ? inputs.front() : PlanPtr(make<Union>(inputs));
  // The columns had the names and ids of the first input.
  Expressions list;
  for (size_t i = 0; i < all.output().size(); ++i) {
    list.push_back(aliasAs(rest->output()[i], *all.output()[i]));
  }
  return make<Project>(std::move(list), rest);
}

}  // namespace

/// Removes the operators that have nothing to work on.
Rule propagateEmptyRelation() {
  return Rule::bottomUp(
      "PropagateEmptyRelation", [](const Join& join) { return propagateThroughJoin(join); },
      [](const Union& all) { return propagateThroughUnion(all); },
      [](const LogicalPlan& plan, const LocalRelation& input) -> Rewrite {
        const auto* aggregate = plan.as<Aggregate>();
        const bool needsInput =
            aggregate ? !aggregate->groupingExpressions.empty()
                      : plan.is<Project, Filter, Expand, Generate, Sort, Window,
                                RepartitionOperation, Sample, GlobalLimit, LocalLimit, Offset>();
        return needsInput && isEmpty(&input) ? emptyLike(plan) : kNoChange;
      });
}

}  // namespace cerium
