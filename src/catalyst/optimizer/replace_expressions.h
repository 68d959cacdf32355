#pragma once

#include "catalyst/rules/rule.h"

namespace cerium {

/// Replaces each RuntimeReplaceable by its definition, in subqueries too.
Rule replaceExpressions();

/// Gives `current_date()`, `now()` and the like one instant for the whole query, in subqueries too.
Rule computeCurrentTime();

/// Reads a constant such as 'today' or 'epoch' that is cast to a date or a timestamp. The same word
/// in a column is not a date.
Rule specialDatetimeValues();

}  // namespace cerium
