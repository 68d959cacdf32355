#pragma once

#include "catalyst/parser/ast_builder.h"

namespace cerium {

/// The table whose name has been read from `start`, with its AS OF clause and its options, if they
/// are next.
PlanPtr parseTableRead(AstBuilder& parser, uint32_t start, NameParts name);

}  // namespace cerium
