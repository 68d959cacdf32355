#pragma once

#include "catalyst/expressions/lambda_function.h"

namespace cerium {

enum class HigherOrderKind : uint8_t {
  kTransform,
  kFilter,
  kExists,
  kForAll,
  kAggregate,
  kZipWith,
  kArraySort,
  kTransformKeys,
  kTransformValues,
  kMapFilter,
  kMapZipWith,
};

/// Spark's ArrayTransform, ArrayFilter and the rest: a function that applies lambdas to what an
/// array or a map holds. All but the first argument are evaluated only where that is not NULL.
class HigherOrderFunction final : public Node<HigherOrderFunction, Expression> {
 public:
  HigherOrderKind kind{};
  std::string name;
  /// One collection or two. For `aggregate`, an array and the value to start from.
  Expressions arguments;
  /// Bound LambdaFunctions. Only `aggregate` has two: one that merges, and one that finishes.
  Expressions functions;
  EvalContext context;
  /// Whether the comparator of `array_sort` is the default one, which need not be called.
  bool naturalOrder = false;
  auto fields(this auto& self) {
    return std::tie(self.kind, self.name, self.arguments, self.functions, self.context,
                    self.naturalOrder);
  }

  const LambdaFunction& lambda(size_t index = 0) const {
    return functions[index]->to<LambdaFunction>();
  }
  /// Whether its lambda is a condition.
  bool takesPredicate() const;

  std::optional<TypeMismatch> checkInputDataTypes() const override;
  std::string format(Notation notation) const override;

 private:
  DataType inferType() const override;
  bool inferNullable() const override;
  bool inferCanThrow() const override;
};

}  // namespace cerium
