#pragma once

#include "catalyst/expressions/named_expressions.h"

namespace cerium {

/// Maps expressions to the columns that hold their values. Keys match as by `semanticEquals`.
class SemanticMap {
 public:
  SemanticMap() = default;
  /// The entries of a select list, without their aliases.
  explicit SemanticMap(const Expressions& selectList);

  /// Keeps the column that the expression already has, if any. A key's column may be null.
  void insert(const ExprPtr& expression, AttributePtr column = nullptr);

  bool contains(const Expression& expression) const { return lookUp(expression) != nullptr; }
  /// Null if there is none.
  AttributePtr find(const Expression& expression) const;

 private:
  const AttributePtr* lookUp(const Expression& expression) const;

  /// Spares most expressions the cost of their canonical form.
  absl::flat_hash_set<std::string_view> rootNames_;
  absl::flat_hash_map<ExprPtr, AttributePtr, TreeHash, TreeEquals> columns_;
};

}  // namespace cerium
