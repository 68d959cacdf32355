#pragma once

// What the parser writes where it has only a name. The analyzer replaces each.

#include "catalyst/expressions/named_expressions.h"

namespace cerium {

class UnresolvedExpression : public Expression {
 protected:
  using Expression::Expression;

 private:
  bool isBound() const final { return false; }
  DataType inferType() const final { return kNullType; }
};

class UnresolvedAttribute final : public Node<UnresolvedAttribute, UnresolvedExpression> {
 public:
  NameParts nameParts;
  auto fields(this auto& self) { return std::tie(self.nameParts); }

  std::string format(Notation notation) const override;
};

/// `*` or `target.*`
class UnresolvedStar final : public Node<UnresolvedStar, UnresolvedExpression> {
 public:
  NameParts target;
  auto fields(this auto& self) { return std::tie(self.target); }

  std::string format(Notation notation) const override;
};

/// An entry of a select list that will be named after its text.
class UnresolvedAlias final : public Node<UnresolvedAlias, UnresolvedExpression> {
 public:
  ExprPtr child;
  auto fields(this auto& self) { return std::tie(self.child); }

  std::string format(Notation notation) const override;
};

class UnresolvedFunction final : public Node<UnresolvedFunction, UnresolvedExpression> {
 public:
  NameParts nameParts;
  Expressions arguments;
  bool isDistinct = false;
  ExprPtr filter;  ///< May be null.
  auto fields(this auto& self) {
    return std::tie(self.nameParts, self.arguments, self.isDistinct, self.filter);
  }

  std::string format(Notation notation) const override;
};

/// A position in the select list, counted from 1, in GROUP BY or ORDER BY.
class UnresolvedOrdinal final : public Node<UnresolvedOrdinal, UnresolvedExpression> {
 public:
  int ordinal = 0;
  auto fields(this auto& self) { return std::tie(self.ordinal); }

  std::string format(Notation notation) const override;
};

}  // namespace cerium
