#include "catalyst/expressions/subquery.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/optimizer/rules.h"

namespace cerium {
namespace {

/// What `predicate` implies about `columns` alone. Null if nothing.
ExprPtr implicationFor(const ExprPtr& predicate, const AttributeSet& columns) {
  if (!predicate->is<And, Or>()) {
    const bool isCheap = isFreeToMove(predicate) && !predicate->contains<ScalarSubquery>();
    return isCheap && readsOnly(predicate, columns) ? predicate : nullptr;
  }
  Expressions implied;
  for (const ExprPtr& operand : predicate->children()) {
    if (ExprPtr implication = implicationFor(operand, columns)) {
      implied.push_back(std::move(implication));
    } else if (predicate->is<Or>()) {
      return nullptr;
    }
  }
  return predicate->is<And>() ? conjunction(std::move(implied)) : disjunction(std::move(implied));
}

/// Adds what the disjunctions imply about each input of the inner joins at the top of `plan`.
void collectImplications(const Expressions& disjunctions, const PlanPtr& plan,
                         Expressions& implications) {
  if (const auto* join = plan->as<Join>(); join && isInnerLike(join->joinType)) {
    collectImplications(disjunctions, join->left, implications);
    collectImplications(disjunctions, join->right, implications);
    return;
  }
  const AttributeSet columns = plan->outputSet();
  for (const ExprPtr& each : disjunctions) {
    if (ExprPtr implied = implicationFor(each, columns)) implications.push_back(std::move(implied));
  }
}

}  // namespace

/// Filters the sides of a join by what an OR across them implies. For
/// `(l.a = 1 AND r.b = 2) OR (l.a = 3 AND r.b = 4)`, the left side needs `a = 1 OR a = 3`.
Rule pushExtraPredicateThroughJoin() {
  return Rule::bottomUp("PushExtraPredicateThroughJoin", [](const Join& join) -> Rewrite {
    Expressions disjunctions = splitConjunctivePredicates(join.condition);
    std::erase_if(disjunctions, [](const ExprPtr& conjunct) { return !conjunct->is<Or>(); });
    if (disjunctions.empty() || !join.condition->deterministic()) return kNoChange;
    const auto filterSide = [&](const PlanPtr& side, bool keepsUnmatchedRows) {
      Expressions implications;
      if (!keepsUnmatchedRows) collectImplications(disjunctions, side, implications);
      return filterBy(std::move(implications), side);
    };
    return join.withNewChildren(Plans{filterSide(join.left, keepsUnmatchedLeft(join.joinType)),
                                      filterSide(join.right, preservesRight(join.joinType))});
  });
}

}  // namespace cerium
