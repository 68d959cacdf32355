#pragma once

#include "catalyst/rules/rule.h"

namespace cerium {

/// For `spark.sql.crossJoin.enabled=false`: refuses a join that pairs all rows without saying
/// CROSS. It runs after predicates are pushed down, since a condition may stand in WHERE.
Rule checkCartesianProducts();

}  // namespace cerium
