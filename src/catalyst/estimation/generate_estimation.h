#pragma once

#include "catalyst/plans/generate.h"
#include "catalyst/plans/statistics.h"

namespace cerium {

Statistics estimateGenerate(const Generate& generate, Statistics input);

}  // namespace cerium
