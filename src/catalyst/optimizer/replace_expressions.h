#pragma once

#include "catalyst/rules/rule.h"

namespace cerium {

/// Replaces each RuntimeReplaceable by its definition, in subqueries too.
Rule replaceExpressions();

/// Gives `current_date()`, `now()` and the like one instant for the whole query, in subqueries too.
Rule computeCurrentTime();

}  // namespace cerium
