#pragma once

#include "catalyst/analysis/analysis_context.h"
#include "catalyst/rules/rule.h"

namespace cerium::analysis {

Rule resolvePivot(const AnalysisContext& context);
Rule resolveUnpivot(const AnalysisContext& context);

}  // namespace cerium::analysis
