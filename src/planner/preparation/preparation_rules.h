#pragma once

#include "base/sql_conf.h"
#include "catalyst/rules/rule.h"

namespace cerium {

Rule planSubqueries(const SqlConf& conf);
Rule planDynamicPruningFilters(const SqlConf& conf);
Rule ensureRequirements(const SqlConf& conf);
Rule reuseExchangeAndSubquery(const SqlConf& conf);

}  // namespace cerium
