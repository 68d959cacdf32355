#include "catalyst/expressions/function_call.h"
#include "catalyst/optimizer/alias_helper.h"
#include "catalyst/optimizer/nested_rules.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/optimizer/rules.h"
#include "catalyst/optimizer/window_rules.h"
#include "catalyst/plans/repartition.h"

namespace cerium {
namespace {

/// Moves below a unary operator the conjuncts that `wanted` accepts, in terms of its input.
Rewrite pushBelow(const Filter& filter, const Substitution& inputs,
                  absl::FunctionRef<bool(const ExprPtr&)> wanted) {
  Expressions kept = splitConjunctivePredicates(filter.condition);
  const Expressions pushed = takePushable(kept, Rows::kAllPass, [&](const ExprPtr& conjunct) {
    return fitsInliningBudget(conjunct, inputs) && wanted(conjunct);
  });
  if (pushed.empty()) return kNoChange;
  const PlanPtr input = filterBy(substitute(pushed, inputs), filter.child->children().front());
  return filterBy(std::move(kept), filter.child->withChild(input));
}

bool any(const ExprPtr&) { return true; }

Rewrite pushThroughAggregate(const Filter& filter, const Aggregate& aggregate) {
  // Without keys there is a row even for an empty input.
  if (aggregate.groupingExpressions.empty()) return kNoChange;
  if (!allDeterministic(aggregate.aggregateExpressions)) return kNoChange;
  const Substitution aliases = aliasesOf(aggregate.aggregateExpressions);
  return pushBelow(filter, aliases, [&](const ExprPtr& conjunct) {
    return !substitute(conjunct, aliases)->contains<AggregateExpression>();
  });
}

Rewrite pushThroughExpand(const Filter& filter, const Expand& expand) {
  Substitution inputs;
  AttributeSet sameInAllCopies;
  for (size_t i = 0; i < expand.columns.size(); ++i) {
    const ExprPtr& first = expand.projections.front()[i];
    const auto isSame = [&](const Expressions& copy) { return copy[i]->semanticEquals(*first); };
    if (!std::ranges::all_of(expand.projections, isSame)) continue;
    inputs.emplace(expand.columns[i]->exprId, first);
    sameInAllCopies.insert(expand.columns[i]);
  }
  return pushBelow(filter, inputs,
                   [&](const ExprPtr& conjunct) { return readsOnly(conjunct, sameInAllCopies); });
}

Rewrite pushThroughUnion(const Filter& filter, const Union& all) {
  Expressions kept = splitConjunctivePredicates(filter.condition);
  const Expressions pushed = takePushable(kept, Rows::kAllPass, any);
  if (pushed.empty()) return kNoChange;
  return filterBy(std::move(kept), all.mapChildren([&](const PlanPtr& input) {
    return filterBy(substitute(pushed, byPosition(all.output(), toExpressions(input->output()))),
                    input);
  }));
}

/// Moves to `side` the conjuncts that read nothing else.
PlanPtr pushToSide(Expressions& conjuncts, const PlanPtr& side, bool isPreserved) {
  if (conjuncts.empty()) return side;
  const AttributeSet columns = side->outputSet();
  return filterBy(takePushable(conjuncts, isPreserved ? Rows::kAllPass : Rows::kSomeDropped,
                               [&](const ExprPtr& each) { return readsOnly(each, columns); }),
                  side);
}

/// `above` are the conjuncts of a filter over the join. They can go to a side that is never padded
/// with NULLs. The join's own can go to a side whose unmatched rows it drops.
Rewrite pushThroughJoin(Expressions above, const Join& join) {
  if (join.condition && !join.condition->deterministic()) return kNoChange;
  const JoinType type = join.joinType;
  Expressions own = splitConjunctivePredicates(join.condition);
  const size_t numAbove = above.size();
  PlanPtr left = join.left;
  PlanPtr right = join.right;

  if (isInnerLike(type)) {
    own = concat(std::move(own), takePushable(above, Rows::kAllPass, any));
  } else if (type == JoinType::kRightOuter) {
    right = pushToSide(above, right, /*isPreserved=*/true);
  } else if (type != JoinType::kFullOuter) {
    left = pushToSide(above, left, preservesLeft(type));
  }
  if (!keepsUnmatchedLeft(type)) left = pushToSide(own, left, false);
  if (!preservesRight(type)) right = pushToSide(own, right, false);

  if (left == join.left && right == join.right && above.size() == numAbove) return kNoChange;
  return filterBy(std::move(above), rebuildJoin(join, left, right, std::move(own)));
}

}  // namespace

/// Moves each conjunct of a filter or a join's condition down, so that the operators that it
/// crosses see fewer rows.
Rule pushDownPredicates() {
  return Rule::topDown(
      "PushDownPredicates",
      [](const Filter& filter, const Project& project) -> Rewrite {
        // Inlining an alias of rand() would test one draw and return another.
        if (!allDeterministic(project.projectList)) return kNoChange;
        return pushBelow(filter, aliasesOf(project.projectList), any);
      },
      [](const Filter& filter, const Sort& sort) -> Rewrite {
        return allDeterministic(sort.expressions()) ? pushBelow(filter, {}, any) : kNoChange;
      },
      [](const Filter& filter, const RepartitionOperation&) { return pushBelow(filter, {}, any); },
      [](const Filter& filter, const Aggregate& aggregate) {
        return pushThroughAggregate(filter, aggregate);
      },
      [](const Filter& filter, const Expand& expand) { return pushThroughExpand(filter, expand); },
      [](const Filter& filter, const Window& window) {
        const AttributeSet keys = partitionColumns(window);
        return pushBelow(filter, {}, [&](const ExprPtr& each) { return readsOnly(each, keys); });
      },
      [](const Filter& filter, const Generate& generate) {
        return pushThroughGenerate(filter, generate);
      },
      [](const Filter& filter, const Union& all) { return pushThroughUnion(filter, all); },
      [](const Filter& filter, const Join& join) {
        return pushThroughJoin(splitConjunctivePredicates(filter.condition), join);
      },
      [](const Join& join) { return pushThroughJoin({}, join); });
}

}  // namespace cerium
