#pragma once

// The optimizer's rules for subqueries. Each is explained in the file of its name.

#include "catalyst/rules/rule.h"

namespace cerium {

Rule optimizeOneRowRelationSubquery();
Rule rewriteLateralSubquery();
Rule rewriteNonCorrelatedExists();
Rule mergeScalarSubqueries();

}  // namespace cerium
