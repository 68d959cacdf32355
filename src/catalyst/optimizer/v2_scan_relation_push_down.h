#pragma once

#include "catalyst/rules/rule.h"

namespace cerium {

Rule v2ScanRelationPushDown();

}  // namespace cerium
