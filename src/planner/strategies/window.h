#pragma once

#include "planner/strategies/strategy.h"

namespace cerium {

Strategy windowStrategy();

}  // namespace cerium
