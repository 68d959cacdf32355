#pragma once

// Shapes of plan that both the optimizer and the planner look for.

#include "catalyst/plans/basic_operators.h"

namespace cerium {

/// A join's condition, split into equalities between its sides and the rest.
struct EquiJoinKeys {
  Expressions leftKeys;
  Expressions rightKeys;
  /// For each key, whether NULL matches NULL, as with `<=>`.
  std::vector<bool> nullSafe;
  ExprPtr otherCondition;  ///< May be null.
};

/// Nothing if the condition has no such equality.
std::optional<EquiJoinKeys> extractEquiJoinKeys(const Join& join);

/// Matches the anti join that a NOT IN over one column becomes, whose whole condition is
/// `(a = b) OR isnull(a = b)`.
std::optional<EquiJoinKeys> extractSingleColumnNullAwareAntiJoin(const Join& join);

}  // namespace cerium
