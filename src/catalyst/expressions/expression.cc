#include "catalyst/expressions/expression.h"

#include <fmt/format.h>

#include "catalyst/expressions/attribute_set.h"
#include "catalyst/expressions/function_call.h"
#include "catalyst/expressions/named_expressions.h"

namespace cerium {

AttributeSet Expression::references() const {
  AttributeSet attributes;
  forEach<AttributeReference>([&](const AttributeReference& each) { attributes.insert(&each); });
  return attributes;
}

bool Expression::semanticEquals(const Expression& other) const {
  return deterministic() && other.deterministic() &&
         (equals(other) || canonicalized()->equals(*other.canonicalized()));
}

bool Expression::inferNullable() const {
  return std::ranges::any_of(children(), [](const ExprPtr& child) { return child->nullable(); });
}

/// A leaf stands for something that comes from outside, unless it is a call such as `array()`.
bool Expression::inferFoldable() const {
  return (!isLeaf() || is<ScalarFunctionCall>()) &&
         std::ranges::all_of(children(), [](const ExprPtr& child) { return child->foldable(); });
}

bool Expression::inferDeterministic() const {
  return std::ranges::all_of(children(), [](const ExprPtr& each) { return each->deterministic(); });
}

bool Expression::inferCanThrow() const {
  return std::ranges::any_of(children(), [](const ExprPtr& child) { return child->canThrow(); });
}

void Expression::deriveProperties() {
  collectChildren();
  properties_ = {};
  properties_.childrenResolved =
      std::ranges::all_of(children(), [](const ExprPtr& child) { return child->resolved(); });
  properties_.deterministic = Expression::inferDeterministic();
  if (!childrenResolved() || !isBound() || checkInputDataTypes()) return;
  properties_.dataType = inferType();
  properties_.resolved = true;
  properties_.nullable = inferNullable();
  properties_.deterministic = inferDeterministic();
  properties_.foldable = deterministic() && inferFoldable();
  properties_.canThrow = inferCanThrow();
}

void Expression::failUnresolved() const {
  throw errors::internal(fmt::format("{} is not resolved, so it has no type", toString()));
}

}  // namespace cerium
