#pragma once

// An aggregate without keys, in a form that does not depend on where its filters and projections
// stand, or on the order of its joins.

#include "catalyst/plans/basic_operators.h"

namespace cerium {

struct GlobalAggregate {
  Plans inputs;
  /// These pick rows from the cross product of the inputs. None of them can throw.
  Expressions conjuncts;
  /// An expression over aggregate calls for each column of the result.
  Expressions values;
};

/// Nothing unless the plan is a deterministic aggregate without keys, perhaps under projections.
std::optional<GlobalAggregate> asGlobalAggregate(const PlanPtr& plan);

/// Joins the inputs, with each conjunct as low as it goes and no more columns than those and the
/// `needed` ones.
PlanPtr joinAndFilter(const Plans& inputs, Expressions conjuncts, const AttributeSet& needed);

}  // namespace cerium
