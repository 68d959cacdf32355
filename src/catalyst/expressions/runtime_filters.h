#pragma once

// Predicates that the optimizer adds below a join, to drop rows that the join would drop anyway.

#include <fmt/format.h>

#include "catalyst/expressions/subquery.h"
#include "catalyst/plans/basic_operators.h"

namespace cerium {

/// Tests `value` against the keys of a join's other side. `plan` is a projection of that side to
/// its key.
class RuntimeFilterSubquery : public SubqueryExpression {
 public:
  ExprPtr value;
  auto fields(this auto& self) { return std::tie(self.value, self.plan); }

  const Project& keys() const { return plan->to<Project>(); }
  /// Whether it tests against one of these keys of a join.
  bool usesAnyOf(const Expressions& joinKeys) const {
    return std::ranges::any_of(joinKeys,
                               [key = stripAlias(keys().projectList.front())](const ExprPtr& each) {
                                 return each->semanticEquals(*key);
                               });
  }

 protected:
  using SubqueryExpression::SubqueryExpression;

 private:
  DataType inferType() const final { return kBooleanType; }
};

/// An exact test of a partition column.
class DynamicPruningSubquery final : public Node<DynamicPruningSubquery, RuntimeFilterSubquery> {
 public:
  std::string format(Notation notation) const override {
    return fmt::format("dynamicpruning#{} [{}]", exprId, value->format(notation));
  }
};

/// A test that also passes some values that are not among the keys.
class BloomFilterMightContain final : public Node<BloomFilterMightContain, RuntimeFilterSubquery> {
 public:
  std::string format(Notation notation) const override {
    return fmt::format("might_contain({}, {})", label("bloom-filter"), value->format(notation));
  }
};

}  // namespace cerium
