#pragma once

// The functions behind SQL's operators, which have nodes of their own in a plan.

#include "functions/function.h"

namespace cerium {

/// There is no "not equal": as in Spark, that is NOT over kEqual.
enum class ComparisonOp : uint8_t {
  kEqual,
  kEqualNullSafe,
  kLess,
  kLessOrEqual,
  kGreater,
  kGreaterOrEqual,
};

enum class ArithmeticOp : uint8_t {
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kIntegralDivide,
  kRemainder,
};

/// Compares two values of one orderable type.
const ScalarFunction& comparisonFunction(ComparisonOp op);

/// Takes two numbers of one type, two decimals of any types, or two intervals of one family.
const ScalarFunction& arithmeticFunction(ArithmeticOp op);

}  // namespace cerium
