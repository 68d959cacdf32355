#pragma once

#include "planner/spark_plan.h"

namespace cerium {

/// An outline of numbered operators, then each operator's details, and the same for each subquery.
std::string explainFormatted(const SparkPlan& plan);

}  // namespace cerium
