#pragma once

#include "catalyst/parser/ast_builder.h"

namespace cerium {

/// Whether a DELETE, an UPDATE or a MERGE is next, perhaps after a WITH.
bool atRowLevelStatement(const TokenStream& tokens);
PlanPtr parseRowLevelStatement(AstBuilder& parser);

}  // namespace cerium
