#pragma once

// The analyzer's rules for defining and writing tables of DataSource V2, by the file that
// holds and describes them.

#include "catalyst/analysis/analysis_context.h"
#include "catalyst/rules/rule.h"

namespace cerium::analysis {

// resolve_session_catalog.cc
Rule resolveSessionCatalog(const AnalysisContext& context);

// resolve_v2_insert.cc
Rule resolveV2InsertInto(const AnalysisContext& context);
Rule resolveOverwriteOptions(const AnalysisContext& context);

// resolve_v2_output.cc
Rule resolveV2OutputRelation(const AnalysisContext& context);

}  // namespace cerium::analysis
