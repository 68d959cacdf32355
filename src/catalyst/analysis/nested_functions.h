#pragma once

#include "catalyst/analysis/expression_functions.h"

namespace cerium::analysis {

/// The constructors of structs, and the generators.
std::vector<std::pair<std::string_view, ExpressionFunction>> nestedFunctions();

/// Ignores case.
bool isGeneratorFunction(const NameParts& name);

}  // namespace cerium::analysis
