#pragma once

#include "catalyst/rules/rule.h"

namespace cerium {

Rule exposeNegatedSubqueries();

}  // namespace cerium
