#include "catalyst/plans/patterns.h"

#include "catalyst/expressions/predicates.h"

namespace cerium {
namespace {

/// Adds `predicate` to the keys if it equates something of the left with something of the right.
bool addKey(EquiJoinKeys& keys, const Expression& predicate, const AttributeSet& left,
            const AttributeSet& right) {
  const auto* comparison = predicate.as<BinaryComparison>();
  if (comparison == nullptr || !comparison->deterministic()) return false;
  const bool nullSafe = comparison->op == ComparisonOp::kEqualNullSafe;
  if (comparison->op != ComparisonOp::kEqual && !nullSafe) return false;

  const auto readsOnly = [](const ExprPtr& expression, const AttributeSet& side) {
    const AttributeSet references = expression->references();
    return !references.empty() && references.subsetOf(side);
  };
  ExprPtr leftKey = comparison->left;
  ExprPtr rightKey = comparison->right;
  if (!readsOnly(leftKey, left)) std::swap(leftKey, rightKey);
  if (!readsOnly(leftKey, left) || !readsOnly(rightKey, right)) return false;
  keys.leftKeys.push_back(leftKey);
  keys.rightKeys.push_back(rightKey);
  keys.nullSafe.push_back(nullSafe);
  return true;
}

}  // namespace

std::optional<EquiJoinKeys> extractEquiJoinKeys(const Join& join) {
  const AttributeSet left = join.left->outputSet();
  const AttributeSet right = join.right->outputSet();
  EquiJoinKeys keys;
  Expressions others;
  for (const ExprPtr& predicate : splitConjunctivePredicates(join.condition)) {
    if (!addKey(keys, *predicate, left, right)) others.push_back(predicate);
  }
  if (keys.leftKeys.empty()) return std::nullopt;
  keys.otherCondition = conjunction(std::move(others));
  return keys;
}

std::optional<EquiJoinKeys> extractSingleColumnNullAwareAntiJoin(const Join& join) {
  if (join.joinType != JoinType::kLeftAnti) return std::nullopt;
  const Expressions operands = splitDisjunctivePredicates(join.condition);
  if (operands.size() != 2) return std::nullopt;
  const auto* isNull = operands[1]->as<IsNull>();
  if (isNull == nullptr || !isNull->child->semanticEquals(*operands[0])) return std::nullopt;

  EquiJoinKeys keys;
  if (!addKey(keys, *operands[0], join.left->outputSet(), join.right->outputSet())) {
    return std::nullopt;
  }
  return keys.nullSafe.front() ? std::nullopt : std::optional(keys);
}

}  // namespace cerium
