#include "functions/operators.h"

#include "functions/function_registry.h"

namespace cerium {

const ScalarFunction& comparisonFunction(ComparisonOp op) {
  static const std::array kFunctions{builtinScalar("="), builtinScalar("<=>"),
                                     builtinScalar("<"), builtinScalar("<="),
                                     builtinScalar(">"), builtinScalar(">=")};
  return *kFunctions[std::to_underlying(op)];
}

const ScalarFunction& arithmeticFunction(ArithmeticOp op) {
  static const std::array kFunctions{builtinScalar("+"), builtinScalar("-"),   builtinScalar("*"),
                                     builtinScalar("/"), builtinScalar("div"), builtinScalar("%")};
  return *kFunctions[std::to_underlying(op)];
}

}  // namespace cerium
