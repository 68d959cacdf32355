#pragma once

#include "catalyst/analysis/analysis_context.h"
#include "catalyst/rules/rule.h"

namespace cerium::analysis {

// resolve_hints.cc. These see a whole statement, before any of its names are resolved.
Rule disableHints(const AnalysisContext& context);
Rule resolveJoinStrategyHints(const AnalysisContext& context);
Rule resolveCoalesceHints();
Rule removeAllHints();

// resolve_random_seed.cc. It matches one call, whose arguments are resolved.
Rule resolveRandomSeed(const AnalysisContext& context);

}  // namespace cerium::analysis
