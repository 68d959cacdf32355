#pragma once

#include "planner/strategies/strategy.h"

namespace cerium {

Strategy recursion();

}  // namespace cerium
