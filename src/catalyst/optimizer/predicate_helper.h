#pragma once

// Taking conditions apart, and putting them together.

#include "catalyst/expressions/predicates.h"
#include "catalyst/plans/basic_operators.h"

namespace cerium {

template <class T>
std::vector<T> concat(std::vector<T> first, const std::vector<T>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

bool allDeterministic(const Expressions& expressions);

/// Whether it may be evaluated for any row, any number of times.
inline bool isFreeToMove(const ExprPtr& expression) {
  return expression->deterministic() && !expression->canThrow();
}

/// Whether it reads no other columns.
bool readsOnly(const ExprPtr& expression, const AttributeSet& columns);

/// The comparison, if `predicate` is an `=`. Otherwise null.
const BinaryComparison* asEquality(const Expression& predicate);

/// Whether it is an `=` or a `<=>` between different columns, which a hash join could use.
bool mayBeJoinKey(const ExprPtr& predicate);

/// The columns that make the expression NULL when any one of them is.
AttributeSet nullIntolerantColumns(const ExprPtr& expression);
/// The columns that are not NULL in any row for which the predicate is TRUE.
AttributeSet nullRejectedColumns(const ExprPtr& predicate);

/// Whether an operator passes on each row of a child, or may drop some.
enum class Rows : uint8_t { kAllPass, kSomeDropped };

/// Takes from `conjuncts` those that `wanted` accepts and that may be evaluated below an operator.
/// One that can throw goes only where it sees no more rows: through an operator that drops none,
/// and together with all the conjuncts before it.
Expressions takePushable(Expressions& conjuncts, Rows rows,
                         absl::FunctionRef<bool(const ExprPtr&)> wanted);

/// `plan` under a filter of these conjuncts, if there are any.
PlanPtr filterBy(Expressions conjuncts, const PlanPtr& plan);

/// The join with other sides and conjuncts. A cross join that gains a condition is an inner join.
PlanPtr rebuildJoin(const Join& join, PlanPtr left, PlanPtr right, Expressions conjuncts);

/// Whether the join's result has each row of that side, matched or not.
inline bool preservesLeft(JoinType type) {
  return type == JoinType::kLeftOuter || type == JoinType::kFullOuter ||
         type == JoinType::kExistence;
}
inline bool preservesRight(JoinType type) {
  return type == JoinType::kRightOuter || type == JoinType::kFullOuter;
}
/// Whether a left row without a match is in the result.
inline bool keepsUnmatchedLeft(JoinType type) {
  return preservesLeft(type) || type == JoinType::kLeftAnti;
}

}  // namespace cerium
