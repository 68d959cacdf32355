#pragma once

#include "catalyst/plans/query_plan.h"

namespace cerium {

enum class Subqueries : uint8_t { kNested, kLeftOut };

/// The plan as Spark draws a tree, with the text that `lineOf` gives for each operator.
std::string printTree(const QueryPlan& plan,
                      absl::FunctionRef<std::string(const QueryPlan&)> lineOf,
                      Subqueries subqueries = Subqueries::kNested);

}  // namespace cerium
