#pragma once

#include "catalyst/expressions/named_expressions.h"

namespace cerium {

/// A parameter of a lambda, or a name in its body that starts with one, before the higher-order
/// function has given it a type. No column can capture it.
class UnresolvedNamedLambdaVariable final : public Node<UnresolvedNamedLambdaVariable, Expression> {
 public:
  NameParts nameParts;
  auto fields(this auto& self) { return std::tie(self.nameParts); }

  std::string format(Notation notation) const override;

 private:
  bool isBound() const override { return false; }
  DataType inferType() const override { return kNullType; }
};

/// A parameter of a lambda, where it is declared and where it is used. It is no column, and so not
/// among an expression's references. It belongs to the nearest lambda that declares its name, so a
/// copy of a lambda needs no fresh ids.
class NamedLambdaVariable final : public Node<NamedLambdaVariable, Expression> {
 public:
  std::string name;
  DataType type;
  bool mayBeNull = true;
  auto fields(this auto& self) { return std::tie(self.name, self.type, self.mayBeNull); }

  std::string format(Notation notation) const override;

 private:
  DataType inferType() const override { return type; }
  bool inferNullable() const override { return mayBeNull; }
};

/// `(x, y) -> function`, as an argument of a higher-order function.
class LambdaFunction final : public Node<LambdaFunction, Expression> {
 public:
  ExprPtr function;
  Expressions arguments;
  auto fields(this auto& self) { return std::tie(self.function, self.arguments); }

  /// Whether the parameters have their types.
  bool bound() const;
  /// Of a bound lambda: `function`, with an expression in the place of each parameter.
  ExprPtr apply(const Expressions& values) const;
  /// Of a bound lambda: the same under names that depend only on its shape.
  ExprPtr withCanonicalNames() const;

  std::string format(Notation notation) const override;

 private:
  DataType inferType() const override { return function->dataType(); }
  bool inferNullable() const override { return function->nullable(); }
  bool inferFoldable() const override { return false; }
};

/// A lambda as it is written. The UnresolvedAttributes in `function` that may mean a parameter
/// become UnresolvedNamedLambdaVariables.
ExprPtr makeLambdaFunction(const ExprPtr& function, const std::vector<std::string>& parameters);

}  // namespace cerium
