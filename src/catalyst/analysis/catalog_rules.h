#pragma once

// The analyzer's rules for commands, writes and the columns of tables, by the file that holds and
// describes them.

#include "catalyst/analysis/analysis_context.h"
#include "catalyst/rules/rule.h"

namespace cerium::analysis {

// resolve_catalogs.cc
Rule resolveCurrentLike(const AnalysisContext& context);
Rule resolveNamespace(const AnalysisContext& context);
Rule resolveCatalogs(const AnalysisContext& context);
Rule resolvePartitionSpec(const AnalysisContext& context);
Rule resolveNoopDropTable(const AnalysisContext& context);

// resolve_insert.cc
Rule resolveColumnDefaultInCommandInputQuery(const AnalysisContext& context);
Rule resolveUserSpecifiedColumns(const AnalysisContext& context);
Rule resolveInsertInto(const AnalysisContext& context);
Rule resolveOutputRelation(const AnalysisContext& context);

// apply_char_type_padding.cc
Rule applyCharTypePadding(const AnalysisContext& context);

// resolve_relations.cc. It matches one expression, whose children are resolved.
Rule resolveUpCast(const AnalysisContext& context);

}  // namespace cerium::analysis
