#pragma once

#include "catalyst/rules/rule.h"

namespace cerium {

/// A View only tells the analyzer and the reader of a plan where its child came from.
Rule eliminateView();

}  // namespace cerium
