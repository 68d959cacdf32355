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

/// Stands for several columns: those of the input, or those of the table or the struct `target`.
class Star : public UnresolvedExpression {
 public:
  NameParts target;

 protected:
  using UnresolvedExpression::UnresolvedExpression;
};

/// `*` or `target.*`
class UnresolvedStar final : public Node<UnresolvedStar, Star> {
 public:
  auto fields(this auto& self) { return std::tie(self.target); }

  std::string format(Notation notation) const override;
};

/// `target.* EXCEPT (a, b.c)`
class UnresolvedStarExceptOrReplace final : public Node<UnresolvedStarExceptOrReplace, Star> {
 public:
  /// Columns, or fields within them.
  std::vector<NameParts> excepts;
  /// Empty, or an Alias for each of `excepts`, which takes that column's place.
  Expressions replacements;
  auto fields(this auto& self) { return std::tie(self.target, self.excepts, self.replacements); }

  std::string format(Notation notation) const override;
};

/// A name in backticks under `spark.sql.parser.quotedRegexColumnNames`: the columns that match it.
class UnresolvedRegex final : public Node<UnresolvedRegex, Star> {
 public:
  std::string regexPattern;
  auto fields(this auto& self) { return std::tie(self.regexPattern, self.target); }

  std::string format(Notation notation) const override;
};

/// `child AS (a, b)`, which names the columns of a generator.
class MultiAlias final : public Node<MultiAlias, UnresolvedExpression> {
 public:
  ExprPtr child;
  std::vector<std::string> names;
  auto fields(this auto& self) { return std::tie(self.child, self.names); }

  std::string format(Notation notation) const override;
};

/// `key => value`, among the arguments of a call. It is resolved once its value is, and binding the
/// call to its function removes it.
class NamedArgumentExpression final : public Node<NamedArgumentExpression, Expression> {
 public:
  std::string key;
  ExprPtr value;
  auto fields(this auto& self) { return std::tie(self.key, self.value); }

  std::string format(Notation notation) const override;

 private:
  DataType inferType() const override { return value->dataType(); }
  bool inferFoldable() const override { return false; }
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
  /// True for IGNORE NULLS, and false for RESPECT NULLS.
  std::optional<bool> ignoreNulls;
  /// The SortOrders of WITHIN GROUP.
  Expressions orderingWithinGroup;
  auto fields(this auto& self) {
    return std::tie(self.nameParts, self.arguments, self.isDistinct, self.filter, self.ignoreNulls,
                    self.orderingWithinGroup);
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
