#include "catalyst/expressions/literal.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/optimizer/rules.h"
#include "catalyst/plans/relations.h"

namespace cerium {
namespace {

bool isNeverTrue(const ExprPtr& condition) {
  return std::ranges::any_of(splitConjunctivePredicates(condition), [](const ExprPtr& conjunct) {
    return isFalseLiteral(*conjunct) || isNullLiteral(*conjunct);
  });
}

}  // namespace

/// Makes one filter of two. The lower one's conjuncts come first, so they still guard the others.
Rule combineFilters() {
  return Rule::bottomUp("CombineFilters", [](const Filter& upper, const Filter& lower) -> Rewrite {
    return filterBy(splitConjunctivePredicates(upper.condition), &lower);
  });
}

/// Removes a condition that passes all rows, and the input of one that passes none.
Rule pruneFilters() {
  return Rule::bottomUp(
      "PruneFilters",
      [](const Filter& filter) -> Rewrite {
        if (isTrueLiteral(*filter.condition)) return filter.child;
        if (isNeverTrue(filter.condition)) return make<LocalRelation>(filter.output());
        return kNoChange;
      },
      [](const Join& join) -> Rewrite {
        if (!join.condition || !isTrueLiteral(*join.condition)) return kNoChange;
        return rebuildJoin(join, join.left, join.right, {});
      });
}

}  // namespace cerium
