#pragma once

#include "planner/strategies/strategy.h"

namespace cerium {

Strategy repartitions(const SqlConf& conf);
Strategy nondeterministicOperators();

}  // namespace cerium
