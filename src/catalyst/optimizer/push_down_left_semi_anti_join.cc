#include "catalyst/optimizer/alias_helper.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/optimizer/rules.h"
#include "catalyst/optimizer/window_rules.h"

namespace cerium {
namespace {

bool isMovableSemiOrAnti(const Join& join) {
  return isLeftSemiOrAnti(join.joinType) && (!join.condition || isFreeToMove(join.condition));
}

/// The join over another left side, if that has all the columns that `conjuncts` need of it.
PlanPtr tryOver(const Join& join, const PlanPtr& left, Expressions conjuncts) {
  const AttributeSet leftColumns = left->outputSet();
  const AttributeSet rightColumns = join.right->outputSet();
  if (leftColumns.intersects(rightColumns)) return nullptr;
  if (!referencesOf(conjuncts).subsetOf(leftColumns + rightColumns)) return nullptr;
  return rebuildJoin(join, left, join.right, std::move(conjuncts));
}

/// Moves the join below the unary operator on its left.
Rewrite pushBelow(const Join& join, const Substitution& renamed) {
  if (!isMovableSemiOrAnti(join) || !allDeterministic(join.left->expressions())) return kNoChange;
  const PlanPtr pushed = tryOver(join, join.left->children().front(),
                                 substitute(splitConjunctivePredicates(join.condition), renamed));
  return pushed ? join.left->withChild(pushed) : kNoChange;
}

}  // namespace

/// A semi or an anti join is a filter on its left side, and moves down like one. It stays above an
/// aggregate, where it has fewer rows to test, and above a union, where it is built only once.
Rule pushDownLeftSemiAntiJoin() {
  return Rule::topDown(
      "PushDownLeftSemiAntiJoin",
      [](const Join& join, const Project& project) {
        Substitution renamed = aliasesOf(project.projectList);
        absl::erase_if(renamed, [](const Substitution::value_type& alias) {
          return !alias.second->is<AttributeReference>();
        });
        return pushBelow(join, renamed);
      },
      [](const Join& join, const Window& window) -> Rewrite {
        const AttributeSet tested = join.references() - join.right->outputSet();
        return tested.subsetOf(partitionColumns(window)) ? pushBelow(join, {}) : kNoChange;
      },
      [](const Join& join, const Sort&) { return pushBelow(join, {}); });
}

/// Moves a semi or an anti join to the side of another join that it tests. CostBasedJoinReorder may
/// lift it again.
Rule pushLeftSemiLeftAntiThroughJoin() {
  return Rule::topDown("PushLeftSemiLeftAntiThroughJoin",
                       [](const Join& join, const Join& below) -> Rewrite {
                         if (!isMovableSemiOrAnti(join) || isLeftExistence(below.joinType))
                           return kNoChange;
                         if (!allDeterministic(below.expressions())) return kNoChange;
                         const Expressions conjuncts = splitConjunctivePredicates(join.condition);
                         if (!preservesRight(below.joinType)) {
                           if (const PlanPtr left = tryOver(join, below.left, conjuncts)) {
                             return below.withNewChildren(Plans{left, below.right});
                           }
                         }
                         if (preservesLeft(below.joinType)) return kNoChange;
                         const PlanPtr right = tryOver(join, below.right, conjuncts);
                         return right ? below.withNewChildren(Plans{below.left, right}) : kNoChange;
                       });
}

}  // namespace cerium
