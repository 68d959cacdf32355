#pragma once

// These evaluate a child only for the rows that reach it.

#include "catalyst/expressions/expression.h"

namespace cerium {

class If final : public Node<If, Expression> {
 public:
  ExprPtr predicate;
  ExprPtr trueValue;
  ExprPtr falseValue;
  auto fields(this auto& self) { return std::tie(self.predicate, self.trueValue, self.falseValue); }

  std::optional<TypeMismatch> checkInputDataTypes() const override;
  std::string format(Notation notation) const override;

 private:
  DataType inferType() const override;
  bool inferNullable() const override;
};

class CaseWhen final : public Node<CaseWhen, Expression> {
 public:
  struct Branch {
    ExprPtr condition;
    ExprPtr value;
    auto fields(this auto& self) { return std::tie(self.condition, self.value); }
  };

  std::vector<Branch> branches;
  ExprPtr elseValue;  ///< May be null.
  auto fields(this auto& self) { return std::tie(self.branches, self.elseValue); }

  std::optional<TypeMismatch> checkInputDataTypes() const override;
  std::string format(Notation notation) const override;

 private:
  DataType inferType() const override;
  bool inferNullable() const override;
};

class Coalesce final : public Node<Coalesce, Expression> {
 public:
  Expressions operands;
  auto fields(this auto& self) { return std::tie(self.operands); }

  std::optional<TypeMismatch> checkInputDataTypes() const override;
  std::string format(Notation notation) const override;

 private:
  DataType inferType() const override;
  bool inferNullable() const override;
};

}  // namespace cerium
