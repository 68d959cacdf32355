#pragma once

#include <absl/container/flat_hash_map.h>

#include <optional>

#include "catalyst/expressions/expression.h"

namespace cerium {

/// Expressions, told apart by what they compute. They iterate in the order of their insertion. A
/// nondeterministic one equals no other, not even itself.
class ExpressionSet {
 public:
  ExpressionSet() = default;
  explicit ExpressionSet(const Expressions& expressions) { insertAll(expressions); }

  /// Returns whether it was new.
  bool insert(const ExprPtr& expression) {
    const size_t sizeBefore = size();
    return findOrInsert(expression) == sizeBefore;
  }
  void insertAll(const Expressions& expressions) {
    for (const ExprPtr& expression : expressions) insert(expression);
  }

  /// Returns its position.
  size_t findOrInsert(const ExprPtr& expression) {
    if (expression->deterministic()) {
      const auto [entry, isNew] = positions_.try_emplace(expression->canonicalized(), size());
      if (!isNew) return entry->second;
    }
    expressions_.push_back(expression);
    return size() - 1;
  }

  std::optional<size_t> find(const ExprPtr& expression) const {
    const auto entry = positions_.find(expression->canonicalized());
    return entry == positions_.end() ? std::nullopt : std::optional(entry->second);
  }
  bool contains(const ExprPtr& expression) const { return find(expression).has_value(); }

  size_t size() const { return expressions_.size(); }
  const Expressions& toVector() const { return expressions_; }

 private:
  Expressions expressions_;
  absl::flat_hash_map<ExprPtr, size_t, TreeHash, TreeEquals> positions_;
};

}  // namespace cerium
