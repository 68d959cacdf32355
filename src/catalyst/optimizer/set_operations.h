#pragma once

// The rules that replace INTERSECT and EXCEPT. Some of them leave a Distinct behind.

#include "catalyst/rules/rule.h"

namespace cerium {

Rule replaceExceptWithFilter();
Rule rewriteExceptAll();
Rule rewriteIntersectAll();
Rule replaceIntersectWithSemiJoin();
Rule replaceExceptWithAntiJoin();

}  // namespace cerium
