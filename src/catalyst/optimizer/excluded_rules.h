#pragma once

#include <absl/container/flat_hash_set.h>

#include "base/sql_conf.h"

namespace cerium {

bool isExcludable(std::string_view rule);

/// The optimizer's rules that the settings turn off: those that `spark.sql.optimizer.excludedRules`
/// names, and those whose own switch is off. Naming one that is not excludable gives a warning.
absl::flat_hash_set<std::string> excludedRules(const SqlConf& conf);

}  // namespace cerium
