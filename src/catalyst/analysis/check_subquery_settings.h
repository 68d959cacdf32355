#pragma once

#include "base/sql_conf.h"
#include "catalyst/plans/logical_plan.h"

namespace cerium {

/// Raises if a checked plan has a correlated subquery of a kind that a setting has switched off.
void checkSubquerySettings(const LogicalPlan& plan, const SqlConf& conf);

}  // namespace cerium
