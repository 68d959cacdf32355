#pragma once

#include "catalyst/analysis/analysis_context.h"
#include "catalyst/rules/rule.h"

namespace cerium::analysis {

Rule resolveDeltaTables(const AnalysisContext& context);

}  // namespace cerium::analysis
