#pragma once

#include "base/sql_conf.h"
#include "catalyst/rules/rule.h"

namespace cerium {

Rule removeRedundantProjects(const SqlConf& conf);
Rule removeRedundantSorts(const SqlConf& conf);

}  // namespace cerium
