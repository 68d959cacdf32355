#pragma once

// The rules for DELETE, UPDATE and MERGE, by the file that holds and describes them. They run in
// this order, and before any other rule binds a name: each statement is gone by their end.

#include "catalyst/analysis/analysis_context.h"
#include "catalyst/rules/rule.h"

namespace cerium::analysis {

// resolve_row_level_references.cc
Rule resolveRowLevelCommandReferences(const AnalysisContext& context);

// resolve_row_level_assignments.cc
Rule resolveRowLevelCommandAssignments(const AnalysisContext& context);

// rewrite_row_level_commands.cc
Rule rewriteDeleteFromTable(const AnalysisContext& context);
Rule rewriteUpdateTable(const AnalysisContext& context);
Rule moveCtesIntoCommand();

// rewrite_merge_into_table.cc
Rule rewriteMergeIntoTable(const AnalysisContext& context);

}  // namespace cerium::analysis
