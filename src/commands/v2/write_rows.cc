// Appends, overwrites and TRUNCATE.

#include <absl/strings/ascii.h>

#include "catalyst/plans/table_commands.h"
#include "catalyst/plans/v2_write_commands.h"
#include "commands/v2/write_commands.h"
#include "commands/v2/write_steps.h"

namespace cerium::v2 {
namespace {

CommandRows writeRows(const V2WriteCommand& command, WriteOperation operation, Expressions filters,
                      CommandContext& context) {
  const Table& table = *command.target();
  WriteInfo info{.operation = operation,
                 .filters = std::move(filters),
                 .readsTable = readsTable(*command.query, table),
                 .parameters = command.writeOptions.parameters,
                 .memory = context.memory()};
  for (const auto& [key, value] : command.writeOptions.options) {
    info.options[absl::AsciiStrToLower(key)] = value;
  }
  const std::unique_ptr<Write> write = table.newWrite(std::move(info));
  BatchStream& rows = context.execute(command.query);
  while (const std::optional<Batch> batch = rows.next()) {
    write->write(*batch, RowChange::kInsertOrDelete);
  }
  write->commit();
  return {};
}

CommandRows appendData(const AppendData& command, CommandContext& context) {
  return writeRows(command, WriteOperation::kAppend, {}, context);
}

CommandRows overwriteByExpression(const OverwriteByExpression& command, CommandContext& context) {
  const PlanPtr& rows = command.replacedRows;
  return writeRows(command, WriteOperation::kOverwrite,
                   rows ? writeFiltersOf(rows, context.conf()) : Expressions(), context);
}

CommandRows overwritePartitions(const OverwritePartitionsDynamic& command,
                                CommandContext& context) {
  return writeRows(command, WriteOperation::kOverwriteDynamic, {}, context);
}

CommandRows truncateTable(const TruncateTable& command, CommandContext& context) {
  const Table& table = *command.table->to<ResolvedV2Table>().table;
  table
      .newWrite({.operation = WriteOperation::kDeleteWhere,
                 .parameters = {{"operation", "TRUNCATE"}},
                 .memory = context.memory()})
      ->commit();
  return {};
}

}  // namespace

std::vector<RunnableCommand> writeRowsCommands() {
  return {RunnableCommand(appendData), RunnableCommand(overwriteByExpression),
          RunnableCommand(overwritePartitions), RunnableCommand(truncateTable)};
}

}  // namespace cerium::v2
