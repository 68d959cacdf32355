#pragma once

// The rules that keep the unused fields of structs out of a plan.

#include "catalyst/rules/rule.h"

namespace cerium {

Rule nestedColumnAliasing();
Rule schemaPruning();

}  // namespace cerium
