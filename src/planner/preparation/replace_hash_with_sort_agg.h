#pragma once

#include "base/sql_conf.h"
#include "catalyst/rules/rule.h"

namespace cerium {

/// Comes before EnsureRequirements, which then adds the sorts.
Rule preferSortAggregate(const SqlConf& conf);
/// Comes after it.
Rule replaceHashWithSortAgg();

}  // namespace cerium
