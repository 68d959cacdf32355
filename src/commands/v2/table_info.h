#pragma once

// From what a statement says of a new table to what its catalog gets.

#include "catalyst/plans/table_commands.h"
#include "catalyst/plans/v2_relations.h"
#include "commands/runnable_command.h"

namespace cerium::v2 {

/// Checks the columns, and spells the layout's as they do.
TableInfo tableInfoOf(const ResolvedV2Identifier& name, CatalogTable definition,
                      const UnresolvedTableSpec& spec, CommandContext& context);

/// The columns of a table that is made of a query. As in Spark, any value may be NULL.
CatalogColumns columnsOfQuery(const LogicalPlan& query, const Catalog& catalog);

/// An expression that a table is to keep, analyzed over `input`. `refuse` makes the error for one
/// that another program could not evaluate for a row, from words that complete "it".
ExprPtr analyzeStoredExpression(const std::string& text, const PlanPtr& input,
                                absl::FunctionRef<Error(std::string_view)> refuse,
                                CommandContext& context);

}  // namespace cerium::v2
