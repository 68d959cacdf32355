#pragma once

#include "catalyst/analysis/name_scope.h"
#include "catalyst/expressions/unresolved.h"

namespace cerium::analysis {

/// Replaces the stars of one operator by the columns that they stand for: in its select list, in
/// the arguments of a call, in a struct, and in the list of an IN.
PlanPtr expandStars(const LogicalPlan& plan, const NameScope& scope,
                    const AnalysisContext& context);

/// The star that an entry of a select list is, or null.
const Star* asStar(const Expression& entry);

}  // namespace cerium::analysis
