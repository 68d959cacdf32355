#pragma once

#include "catalyst/expressions/named_expressions.h"
#include "vector/batch.h"

namespace cerium {

/// An expression that makes any number of rows from each input row. Only a Generate runs one: it
/// evaluates the children, asks how many rows each input row makes, and then asks for those rows a
/// batch at a time. In both calls, `arguments` has a column for each child, in any encoding.
class Generator : public Expression {
 public:
  /// Row number `position`, from 0, of those that the input row `row` makes.
  struct Element {
    Row row;
    int64_t position;
  };

  /// The columns of the generated rows, under their default names. The children are resolved.
  virtual Schema elementSchema() const = 0;

  /// Sets `counts[row]` for each row of `arguments`.
  virtual void countRows(const Batch& arguments, std::span<int64_t> counts) const = 0;
  /// A vector for each field of the `elementSchema`, with a row for each of `elements`.
  virtual std::vector<VectorPtr> generate(const Batch& arguments,
                                          std::span<const Element> elements) const = 0;

 protected:
  using Expression::Expression;

 private:
  DataType inferType() const final { return DataType::array(DataType::structOf(elementSchema())); }
  bool inferNullable() const final { return false; }
  bool inferFoldable() const final { return false; }
};

/// The call in a LATERAL VIEW, whose function must be a generator.
class UnresolvedGenerator final : public Node<UnresolvedGenerator, Expression> {
 public:
  NameParts name;
  Expressions arguments;
  auto fields(this auto& self) { return std::tie(self.name, self.arguments); }

  std::string format(Notation notation) const override;

 private:
  bool isBound() const override { return false; }
  DataType inferType() const override { return kNullType; }
};

/// What the call of a generator function becomes. It keeps its operator unresolved until a Generate
/// takes the generator out of it.
class GeneratorCall final : public Node<GeneratorCall, Expression> {
 public:
  ExprPtr generator;
  /// Whether it is the `_outer` form.
  bool outer = false;
  auto fields(this auto& self) { return std::tie(self.generator, self.outer); }

  std::string format(Notation notation) const override;

 private:
  bool isBound() const override { return false; }
  DataType inferType() const override { return kNullType; }
};

}  // namespace cerium
