#pragma once

// The built-in generators.

#include "catalyst/expressions/generator.h"

namespace cerium {

/// A row for each element of an array, or each entry of a map.
class CollectionGenerator : public Generator {
 public:
  ExprPtr child;

  void countRows(const Batch& arguments, std::span<int64_t> counts) const final;

 protected:
  using Generator::Generator;

  /// The collections' children, at the given elements.
  static std::vector<VectorPtr> gatherElements(const Batch& arguments,
                                               std::span<const Element> elements);
};

/// `explode` and `posexplode`.
class Explode final : public Node<Explode, CollectionGenerator> {
 public:
  /// Whether a first column has each element's position.
  bool position = false;
  auto fields(this auto& self) { return std::tie(self.child, self.position); }

  Schema elementSchema() const override;
  std::vector<VectorPtr> generate(const Batch& arguments,
                                  std::span<const Element> elements) const override;

  std::optional<TypeMismatch> checkInputDataTypes() const override;
  std::string format(Notation notation) const override;
};

/// Explodes an array of structs, with a column for each field.
class Inline final : public Node<Inline, CollectionGenerator> {
 public:
  auto fields(this auto& self) { return std::tie(self.child); }

  Schema elementSchema() const override;
  std::vector<VectorPtr> generate(const Batch& arguments,
                                  std::span<const Element> elements) const override;

  std::optional<TypeMismatch> checkInputDataTypes() const override;
  std::string format(Notation notation) const override;
};

/// Deals its values out to so many rows, one row after another. NULLs fill the rest.
class Stack final : public Node<Stack, Generator> {
 public:
  ExprPtr count;
  Expressions values;
  auto fields(this auto& self) { return std::tie(self.count, self.values); }

  /// Nothing unless `count` is a constant INT above 0.
  std::optional<int64_t> numRows() const;

  /// A column has the type of its first value that is not an untyped NULL.
  Schema elementSchema() const override;
  void countRows(const Batch& arguments, std::span<int64_t> counts) const override;
  std::vector<VectorPtr> generate(const Batch& arguments,
                                  std::span<const Element> elements) const override;

  std::optional<TypeMismatch> checkInputDataTypes() const override;
  std::string format(Notation notation) const override;
};

}  // namespace cerium
