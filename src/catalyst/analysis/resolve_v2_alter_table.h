#pragma once

#include "catalyst/analysis/analysis_context.h"
#include "catalyst/plans/commands.h"

namespace cerium::analysis {

/// The AlterTable for a command whose first child is a ResolvedV2Table. Null if the command is no
/// ALTER TABLE, or one that runs as it is.
PlanPtr resolveV2TableChanges(const Command& command, const AnalysisContext& context);

}  // namespace cerium::analysis
