#pragma once

#include <optional>
#include <string>

#include "catalyst/expressions/expression.h"

namespace cerium {

/// A predicate in the words of Spark's data source filters, such as `GreaterThan(age,30)`. Nothing
/// if it is more than tests of bare columns against literals.
std::optional<std::string> describeAsSourceFilter(const Expression& predicate);

}  // namespace cerium
