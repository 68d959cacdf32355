#pragma once

// GROUP BY over several sets of keys, and the functions that tell the sets apart.
// ResolveGroupingAnalytics replaces them all.

#include "catalyst/expressions/unresolved.h"

namespace cerium {

/// An entry of GROUP BY that stands for several sets of keys.
class BaseGroupingSets : public UnresolvedExpression {
 public:
  /// The lists of keys, as they were written.
  std::vector<Expressions> groupingSets;

  /// The sets to group by. A set that is there twice gives its groups twice.
  virtual std::vector<Expressions> selectedGroupByExprs() const = 0;
  /// The keys, perhaps with repeats, in the order that gives them their bits of the grouping id.
  virtual Expressions groupByExprs() const;

  std::string format(Notation notation) const final;

 protected:
  using UnresolvedExpression::UnresolvedExpression;
};

/// Groups by each prefix of its lists, from the longest to the empty one.
class Rollup final : public Node<Rollup, BaseGroupingSets> {
 public:
  auto fields(this auto& self) { return std::tie(self.groupingSets); }

  std::vector<Expressions> selectedGroupByExprs() const override;
};

/// Groups by each choice among its lists.
class Cube final : public Node<Cube, BaseGroupingSets> {
 public:
  auto fields(this auto& self) { return std::tie(self.groupingSets); }

  std::vector<Expressions> selectedGroupByExprs() const override;
};

class GroupingSets final : public Node<GroupingSets, BaseGroupingSets> {
 public:
  /// The keys before the sets in `GROUP BY a, b GROUPING SETS (a, b)`. Otherwise empty.
  Expressions userGivenGroupByExprs;
  auto fields(this auto& self) { return std::tie(self.groupingSets, self.userGivenGroupByExprs); }

  std::vector<Expressions> selectedGroupByExprs() const override { return groupingSets; }
  Expressions groupByExprs() const override;
};

/// Each set of `left` joined with each of `right`, which is what a comma in GROUP BY means.
std::vector<Expressions> crossGroupingSets(const std::vector<Expressions>& left,
                                           const std::vector<Expressions>& right);

/// 1 where the row's grouping set leaves the key out, and 0 where it holds it.
class Grouping final : public Node<Grouping, Expression> {
 public:
  ExprPtr child;
  auto fields(this auto& self) { return std::tie(self.child); }

  std::string format(Notation notation) const override;

 private:
  DataType inferType() const override { return kByteType; }
  bool inferNullable() const override { return false; }
  bool inferFoldable() const override { return false; }
};

/// The Grouping of every key as the bits of one number, the first key's highest.
class GroupingID final : public Node<GroupingID, Expression> {
 public:
  /// All the keys in their order, or none.
  Expressions groupByExprs;
  auto fields(this auto& self) { return std::tie(self.groupByExprs); }

  std::string format(Notation notation) const override;

 private:
  DataType inferType() const override { return kLongType; }
  bool inferNullable() const override { return false; }
  bool inferFoldable() const override { return false; }
};

}  // namespace cerium
