#pragma once

#include "catalyst/parser/ast_builder.h"

namespace cerium {

/// Null if none of Delta's own statements is next.
PlanPtr acceptDeltaStatement(AstBuilder& parser);

}  // namespace cerium
