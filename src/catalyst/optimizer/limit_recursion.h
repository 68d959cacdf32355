#pragma once

#include "catalyst/rules/rule.h"

namespace cerium {

/// Tells a UnionLoop how many rows a LIMIT above it needs. An endless recursion depends on that, so
/// the rule cannot be excluded.
Rule limitRecursion();

}  // namespace cerium
