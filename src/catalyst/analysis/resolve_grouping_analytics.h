#pragma once

#include "catalyst/plans/basic_operators.h"
#include "catalyst/rules/rule.h"

namespace cerium::analysis {

/// It follows ResolveAliases, so that a result column is named after what the query wrote.
Rule resolveGroupingAnalytics();

/// The rows whose columns the names in an Aggregate's HAVING and ORDER BY mean: its child, or what
/// was its child before its grouping sets became an Expand.
const PlanPtr& inputAsWritten(const Aggregate& aggregate);

/// An expression over `inputAsWritten`, made to read the Aggregate's child. Under grouping sets,
/// each key outside an aggregate call becomes the column that is NULL where a set leaves it out.
ExprPtr overGroupingColumns(const ExprPtr& expression, const Aggregate& aggregate);

}  // namespace cerium::analysis
