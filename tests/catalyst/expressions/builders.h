#pragma once

// Short ways to write expressions by hand.

#include "catalyst/expressions/arithmetic.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/named_expressions.h"
#include "catalyst/expressions/predicates.h"

namespace cerium::builders {

inline AttributePtr column(std::string name, int64_t id, DataType type = kIntegerType) {
  return make<AttributeReference>(std::move(name), std::move(type), true, ExprId{id});
}

inline ExprPtr integer(int32_t value) { return literal(Value::ofInt(value)); }

inline ExprPtr plus(const ExprPtr& left, const ExprPtr& right) {
  return make<BinaryArithmetic>(ArithmeticOp::kAdd, left, right);
}

/// Raises if `right` is 0.
inline ExprPtr modulo(const ExprPtr& left, const ExprPtr& right) {
  return make<BinaryArithmetic>(ArithmeticOp::kRemainder, left, right);
}

inline ExprPtr less(const ExprPtr& left, const ExprPtr& right) {
  return make<BinaryComparison>(ComparisonOp::kLess, left, right);
}

}  // namespace cerium::builders
