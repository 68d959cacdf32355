#pragma once

#include "catalyst/expressions/expression.h"
#include "types/value.h"

namespace cerium {

class Literal final : public Node<Literal, Expression> {
 public:
  Value value;
  auto fields(this auto& self) { return std::tie(self.value); }

  std::string format(Notation notation) const override;

 private:
  DataType inferType() const override { return value.type(); }
  bool inferNullable() const override { return value.isNull(); }
  bool inferFoldable() const override { return true; }
};

ExprPtr literal(Value value);
ExprPtr booleanLiteral(bool value);
ExprPtr nullLiteral(DataType type);

bool isTrueLiteral(const Expression& expression);
bool isFalseLiteral(const Expression& expression);
bool isNullLiteral(const Expression& expression);

}  // namespace cerium
