#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <algorithm>

#include "catalyst/expressions/named_expressions.h"

namespace cerium {

/// Attributes, told apart by id alone. They iterate in the order of their insertion.
class AttributeSet {
 public:
  AttributeSet() = default;
  explicit AttributeSet(const Attributes& attributes) { insertAll(attributes); }

  /// Returns whether it was new.
  bool insert(const AttributePtr& attribute);
  void insertAll(const Attributes& attributes);
  void insertAll(const AttributeSet& other) { insertAll(other.attributes_); }

  bool contains(ExprId id) const { return ids_.contains(id); }
  bool contains(const AttributePtr& attribute) const { return contains(attribute->exprId); }
  bool subsetOf(const AttributeSet& other) const;
  bool intersects(const AttributeSet& other) const;

  AttributeSet operator+(const AttributeSet& other) const;
  AttributeSet operator-(const AttributeSet& other) const;

  /// Those of `attributes` that are in this set, in their own order.
  Attributes filter(const Attributes& attributes) const;

  bool empty() const { return attributes_.empty(); }
  size_t size() const { return attributes_.size(); }
  const Attributes& toVector() const { return attributes_; }
  auto begin() const { return attributes_.begin(); }
  auto end() const { return attributes_.end(); }

 private:
  Attributes attributes_;
  absl::flat_hash_set<ExprId> ids_;
};

template <class T>
using AttributeMap = absl::flat_hash_map<ExprId, T>;

/// The columns that any of the expressions reads.
AttributeSet referencesOf(const Expressions& expressions);

/// The position of the column with this id, or nothing.
std::optional<size_t> ordinalOf(ExprId id, const Attributes& attributes);

}  // namespace cerium
