#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/optimizer/rules.h"

namespace cerium {
namespace {

/// Whether the predicate cannot be TRUE for a row in which all of `side` is NULL.
bool rejectsPadding(const ExprPtr& predicate, const AttributeSet& side) {
  const auto rejects = [&](const ExprPtr& operand) { return rejectsPadding(operand, side); };
  if (predicate->is<And>()) return std::ranges::any_of(predicate->children(), rejects);
  if (predicate->is<Or>()) return std::ranges::all_of(predicate->children(), rejects);
  return nullRejectedColumns(predicate).intersects(side);
}

}  // namespace

/// An outer join need not keep unmatched rows that the filter above it drops.
Rule eliminateOuterJoin() {
  return Rule::topDown("EliminateOuterJoin", [](const Filter& filter, const Join& join) -> Rewrite {
    using enum JoinType;
    if (isInnerLike(join.joinType) || isLeftExistence(join.joinType)) return kNoChange;
    const bool keepsLeft =
        preservesLeft(join.joinType) && !rejectsPadding(filter.condition, join.right->outputSet());
    const bool keepsRight =
        preservesRight(join.joinType) && !rejectsPadding(filter.condition, join.left->outputSet());
    const JoinType withLeft = keepsRight ? kFullOuter : kLeftOuter;
    const JoinType withoutLeft = keepsRight ? kRightOuter : kInner;
    return filter.withChild(
        join.with([&](Join& copy) { copy.joinType = keepsLeft ? withLeft : withoutLeft; }));
  });
}

}  // namespace cerium
