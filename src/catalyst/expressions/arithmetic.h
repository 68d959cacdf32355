#pragma once

#include "catalyst/expressions/expression.h"
#include "functions/operators.h"

namespace cerium {

/// Spark's Add, Subtract, Multiply, Divide, IntegralDivide and Remainder. ResolveBinaryArithmetic
/// turns the arithmetic of dates, and the scaling of intervals, into calls of functions.
class BinaryArithmetic final : public Node<BinaryArithmetic, Expression> {
 public:
  ArithmeticOp op{};
  ExprPtr left;
  ExprPtr right;
  EvalMode evalMode = EvalMode::kAnsi;
  auto fields(this auto& self) { return std::tie(self.op, self.left, self.right, self.evalMode); }

  CallSite callSite() const;

  bool nullIntolerant() const override { return true; }
  std::optional<TypeMismatch> checkInputDataTypes() const override;
  std::string format(Notation notation) const override;

 private:
  DataType inferType() const override;
  bool inferNullable() const override;
  bool inferCanThrow() const override;
};

}  // namespace cerium
