#pragma once

#include "catalyst/expressions/expression.h"
#include "vector/value_filter.h"

namespace cerium {

/// A predicate that is TRUE where `value` passes the filter, and FALSE elsewhere.
ExprPtr passesFilter(const ExprPtr& value, std::shared_ptr<const ValueFilter> filter);

}  // namespace cerium
