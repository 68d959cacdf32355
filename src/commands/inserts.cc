// INSERT.

#include "catalyst/plans/insert_commands.h"
#include "commands/catalog_steps.h"
#include "commands/runnable_command.h"

namespace cerium {
namespace {

using InsertMode = InsertIntoHadoopFsRelationCommand::Mode;

WriteMode writeModeOf(InsertMode mode) {
  if (mode == InsertMode::kAppend) return WriteMode::kAppend;
  return mode == InsertMode::kOverwriteDynamic ? WriteMode::kOverwriteDynamic
                                               : WriteMode::kOverwrite;
}

CommandRows insertInto(const InsertIntoHadoopFsRelationCommand& command, CommandContext& context) {
  const FileTable table = fileTableOf(*command.table);
  const PartitionSpec partitions(command.staticPartitions.begin(), command.staticPartitions.end());
  if (command.mode == InsertMode::kIgnore &&
      !listPartitions(table, partitions, context.conf()).empty()) {
    return {};
  }
  BatchStream& rows = context.execute(command.query);
  writeTable(
      table,
      {.mode = writeModeOf(command.mode),
       .staticPartitions = partitions,
       .memory = context.memory(),
       .threads = &context.threads()},
      [&] { return rows.next(); }, context.conf());
  refreshFiles(*command.table, context.catalog());
  return {};
}

CommandRows insertIntoEach(const MultiInsert& command, CommandContext& context) {
  for (const PlanPtr& insert : command.inserts) runCommand(insert->to<Command>(), context);
  return {};
}

}  // namespace

std::vector<RunnableCommand> insertCommands() {
  return {RunnableCommand(insertInto), RunnableCommand(insertIntoEach)};
}

}  // namespace cerium
