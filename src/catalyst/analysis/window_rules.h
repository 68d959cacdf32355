#pragma once

// The analyzer's rules for OVER clauses, and for the windows of time that GROUP BY takes.

#include "catalyst/analysis/analysis_context.h"
#include "catalyst/analysis/expression_functions.h"
#include "catalyst/rules/rule.h"

namespace cerium::analysis {

Rule windowsSubstitution();

// These match expressions whose children are resolved.
Rule resolveWindowOrder();
Rule resolveWindowFrame();
Rule windowFrameCoercion(const AnalysisContext& context);

/// Comes before any rule that looks for the aggregate calls of a select list.
Rule resolveWindowAggregates(const AnalysisContext& context);
Rule extractWindowExpressions();
/// Comes before the rules that resolve HAVING.
Rule pushHavingBelowWindows();

/// These come before ResolveAliases.
Rule timeWindowing(const AnalysisContext& context);
Rule sessionWindowing(const AnalysisContext& context);

/// The part of CheckAnalysis for one operator, which is resolved.
void checkWindows(const LogicalPlan& plan);

using NamedExpressionFunctions = std::vector<std::pair<std::string_view, ExpressionFunction>>;
/// rank, lag and the others that need an OVER clause.
NamedExpressionFunctions windowFunctions();
/// window, session_window and window_time.
NamedExpressionFunctions timeWindowFunctions();

}  // namespace cerium::analysis
