#pragma once

#include <optional>
#include <string>

#include "catalyst/plans/query_plan.h"

namespace cerium {

/// What is wrong with the plan that a rule of the optimizer made from `before`, if anything. It
/// must be resolved, have all its inputs, give each id one meaning, and keep its schema.
std::optional<std::string> validateOptimizedPlan(const QueryPlan& before, const QueryPlan& after);

}  // namespace cerium
