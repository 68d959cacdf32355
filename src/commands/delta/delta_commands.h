#pragma once

// Delta's own statements. Each has a file of its own.

#include "catalyst/plans/delta_commands.h"
#include "commands/runnable_command.h"
#include "sources/delta/delta_table.h"

namespace cerium::delta {

std::vector<RunnableCommand> deltaCommands();

CommandRows describeHistory(const DescribeDeltaHistory& command, CommandContext& context);
CommandRows describeDetail(const DescribeDeltaDetail& command, CommandContext& context);
CommandRows isDeltaTable(const IsDeltaTable& command, CommandContext& context);
CommandRows vacuum(const VacuumTable& command, CommandContext& context);
CommandRows optimize(const OptimizeTable& command, CommandContext& context);
CommandRows restore(const RestoreTable& command, CommandContext& context);
CommandRows generateManifest(const GenerateManifest& command, CommandContext& context);
CommandRows convertToDelta(const ConvertToDelta& command, CommandContext& context);

/// The table of an analyzed UnresolvedDeltaTable.
const DeltaTableV2& deltaTableOf(const PlanPtr& resolved);
/// As it is now, even if the statement's path names an older version.
SnapshotPtr latestSnapshotOf(const DeltaTableV2& table);
/// A path as results show it: a local one starts with `file:`.
std::string asUrl(const std::string& path);
int64_t totalSize(const AddFiles& files);

}  // namespace cerium::delta
