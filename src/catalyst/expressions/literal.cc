#include "catalyst/expressions/literal.h"

namespace cerium {
namespace {

bool isBooleanLiteral(const Expression& expression, bool expected) {
  const auto* constant = expression.as<Literal>();
  return constant != nullptr && constant->value == Value::ofBoolean(expected);
}

}  // namespace

std::string Literal::format(Notation notation) const {
  if (notation == Notation::kPlan) return value.toString();
  if (value.isNull()) return "NULL";
  // The name of a column shows strings without quotes, and numbers without suffixes.
  return value.type().isString() || value.type().isNumeric() ? value.toString() : value.sql();
}

ExprPtr literal(Value value) { return make<Literal>(std::move(value)); }
ExprPtr booleanLiteral(bool value) { return literal(Value::ofBoolean(value)); }
ExprPtr nullLiteral(DataType type) { return literal(Value::null(std::move(type))); }

bool isTrueLiteral(const Expression& expression) { return isBooleanLiteral(expression, true); }
bool isFalseLiteral(const Expression& expression) { return isBooleanLiteral(expression, false); }

bool isNullLiteral(const Expression& expression) {
  const auto* constant = expression.as<Literal>();
  return constant != nullptr && constant->value.isNull();
}

}  // namespace cerium
