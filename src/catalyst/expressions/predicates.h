#pragma once

#include "catalyst/expressions/expression.h"
#include "functions/operators.h"

namespace cerium {

/// An expression of type BOOLEAN.
class Predicate : public Expression {
 protected:
  using Expression::Expression;

 private:
  DataType inferType() const final { return kBooleanType; }
};

/// Has two or more operands, and prints as Spark's nested pairs. Each operand is evaluated only for
/// the rows that those before it leave open.
class And final : public Node<And, Predicate> {
 public:
  Expressions operands;
  auto fields(this auto& self) { return std::tie(self.operands); }

  std::optional<TypeMismatch> checkInputDataTypes() const override;
  std::string format(Notation notation) const override;
};

class Or final : public Node<Or, Predicate> {
 public:
  Expressions operands;
  auto fields(this auto& self) { return std::tie(self.operands); }

  std::optional<TypeMismatch> checkInputDataTypes() const override;
  std::string format(Notation notation) const override;
};

class Not final : public Node<Not, Predicate> {
 public:
  ExprPtr child;
  auto fields(this auto& self) { return std::tie(self.child); }

  bool nullIntolerant() const override { return true; }
  std::optional<TypeMismatch> checkInputDataTypes() const override;
  std::string format(Notation notation) const override;
};

/// Spark's EqualTo, EqualNullSafe, LessThan and the rest. Both sides have one type.
class BinaryComparison final : public Node<BinaryComparison, Predicate> {
 public:
  ComparisonOp op{};
  ExprPtr left;
  ExprPtr right;
  auto fields(this auto& self) { return std::tie(self.op, self.left, self.right); }

  bool nullIntolerant() const override { return op != ComparisonOp::kEqualNullSafe; }
  std::optional<TypeMismatch> checkInputDataTypes() const override;
  std::string format(Notation notation) const override;

 private:
  bool inferNullable() const override;
};

class IsNull final : public Node<IsNull, Predicate> {
 public:
  ExprPtr child;
  auto fields(this auto& self) { return std::tie(self.child); }

  std::string format(Notation notation) const override;

 private:
  bool inferNullable() const override { return false; }
};

class IsNotNull final : public Node<IsNotNull, Predicate> {
 public:
  ExprPtr child;
  auto fields(this auto& self) { return std::tie(self.child); }

  std::string format(Notation notation) const override;

 private:
  bool inferNullable() const override { return false; }
};

class In final : public Node<In, Predicate> {
 public:
  ExprPtr value;
  Expressions list;
  auto fields(this auto& self) { return std::tie(self.value, self.list); }

  std::optional<TypeMismatch> checkInputDataTypes() const override;
  std::string format(Notation notation) const override;
};

ExprPtr equalTo(ExprPtr left, ExprPtr right);

/// The comparison that holds with the sides exchanged: `>` for `<`.
ComparisonOp flip(ComparisonOp op);

/// The operands of nested ANDs, in order. A null condition has none.
Expressions splitConjunctivePredicates(const ExprPtr& condition);
Expressions splitDisjunctivePredicates(const ExprPtr& condition);

/// The AND of all, the operand itself if there is one, or null if there is none.
ExprPtr conjunction(Expressions operands);
ExprPtr disjunction(Expressions operands);

}  // namespace cerium
