#include "catalyst/optimizer/alias_helper.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/optimizer/rules.h"
#include "catalyst/plans/patterns.h"

namespace cerium {
namespace {

/// Adjacent inner joins, as their inputs and the conjuncts of all their conditions.
struct InnerJoins {
  Plans inputs;
  Expressions conjuncts;
  bool lacksKeys = false;

  void add(const PlanPtr& plan) {
    const auto* join = plan->as<Join>();
    if (join == nullptr || !isInnerLike(join->joinType) || !join->hint.isEmpty() ||
        !allDeterministic(join->expressions())) {
      inputs.push_back(plan);
      return;
    }
    add(join->left);
    add(join->right);
    conjuncts = concat(std::move(conjuncts), splitConjunctivePredicates(join->condition));
    lacksKeys = lacksKeys || !extractEquiJoinKeys(*join);
  }
};

/// What a join of two inputs could go by, from the worst to the best.
enum class Link : uint8_t { kNone, kPredicate, kThrowingKey, kKey };

Link linkOf(const ExprPtr& conjunct, const AttributeSet& left, const AttributeSet& right) {
  const AttributeSet columns = conjunct->references();
  if (!columns.intersects(left) || !columns.intersects(right) ||
      !(columns - left).subsetOf(right)) {
    return Link::kNone;
  }
  if (mayBeJoinKey(conjunct)) return conjunct->canThrow() ? Link::kThrowingKey : Link::kKey;
  return conjunct->canThrow() ? Link::kNone : Link::kPredicate;
}

/// Joins to `plan` the first of the inputs with the best link to it, and takes it from `rest`.
PlanPtr joinNext(const PlanPtr& plan, InnerJoins& rest) {
  const AttributeSet left = plan->outputSet();
  auto next = rest.inputs.begin();
  Link best = Link::kNone;
  for (auto input = next; input != rest.inputs.end() && best != Link::kKey; ++input) {
    const AttributeSet right = (*input)->outputSet();
    for (const ExprPtr& conjunct : rest.conjuncts) {
      if (const Link link = linkOf(conjunct, left, right); link > best) {
        best = link;
        next = input;
      }
    }
  }
  const PlanPtr input = *next;
  rest.inputs.erase(next);

  // What can throw waits for the last join, unless it is a key of this one, as it is in Spark.
  const AttributeSet right = input->outputSet();
  const AttributeSet both = left + right;
  const auto later = std::ranges::stable_partition(rest.conjuncts, [&](const ExprPtr& conjunct) {
    if (rest.inputs.empty()) return true;
    return conjunct->canThrow() ? linkOf(conjunct, left, right) == Link::kThrowingKey
                                : readsOnly(conjunct, both);
  });
  const ExprPtr condition = conjunction({rest.conjuncts.begin(), later.begin()});
  rest.conjuncts.erase(rest.conjuncts.begin(), later.begin());
  return make<Join>(plan, input, JoinType::kInner, condition);
}

}  // namespace

/// Avoids cartesian products, and otherwise keeps the written order. With `a.x = c.x AND b.y =
/// c.y`, `FROM a, b, c` is joined as a, c, b.
Rule reorderJoin() {
  return Rule::topDown("ReorderJoin", [](const Join& join) -> Rewrite {
    if (!join.condition) return kNoChange;
    InnerJoins joins;
    joins.add(&join);
    if (joins.inputs.size() < 3 || !joins.lacksKeys) return kNoChange;
    PlanPtr plan = joins.inputs.front();
    joins.inputs.erase(joins.inputs.begin());
    while (!joins.inputs.empty()) plan = joinNext(plan, joins);
    return projectTo(join.output(), plan);
  });
}

}  // namespace cerium
