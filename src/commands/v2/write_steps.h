#pragma once

// The steps that the commands which write rows share.

#include "catalyst/connector/table.h"
#include "commands/runnable_command.h"

namespace cerium::v2 {

/// Whether the plan reads any state of the table, in a subquery too.
bool readsTable(const LogicalPlan& plan, const Table& table);

/// The command with one value for `now()` and its like, which its query and its condition would
/// otherwise each get from an optimizer of their own.
PlanPtr withTimeFixed(const DataWritingCommand& command, CommandContext& context);

/// The conditions for WriteInfo::filters. `rows` is an analyzed Filter over the table's relation,
/// with no subquery.
Expressions writeFiltersOf(const PlanPtr& rows, const SqlConf& conf);

/// Analyzes a command, and runs it.
void analyzeAndRun(const PlanPtr& command, CommandContext& context);

}  // namespace cerium::v2
