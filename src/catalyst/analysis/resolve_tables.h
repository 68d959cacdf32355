#pragma once

#include "catalyst/analysis/analysis_context.h"
#include "catalyst/rules/rule.h"

namespace cerium::analysis {

/// Replaces the name of a table of DataSource V2: in a query by its relation, and in a command by
/// the table. It leaves other names to ResolveRelations.
Rule resolveTables(const AnalysisContext& context);

/// Does the same for any name that has an AS OF clause or options.
Rule resolveTimeTravel(const AnalysisContext& context);

/// Answers or refuses SHOW, DESCRIBE and ANALYZE of such a table's partitions.
Rule resolveV2Partitions(const AnalysisContext& context);

}  // namespace cerium::analysis
