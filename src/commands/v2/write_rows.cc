// Appends, overwrites and TRUNCATE.

#include <absl/strings/ascii.h>

#include "catalyst/plans/table_commands.h"
#include "catalyst/plans/v2_write_commands.h"
#include "commands/v2/write_commands.h"
#include "commands/v2/write_steps.h"

namespace cerium::v2 {
namespace {

/// `query` gives the rows of the command's own.
CommandRows writeRows(const V2WriteCommand& command, const PlanPtr& query, WriteOperation operation,
                      Expressions filters, CommandContext& context) {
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
  BatchStream& rows = context.execute(query);
  while (const std::optional<Batch> batch = rows.next()) {
    write->write(*batch, RowChange::kInsertOrDelete);
  }
  write->commit();
  return {};
}

CommandRows appendData(const AppendData& command, CommandContext& context) {
  return writeRows(command, command.query, WriteOperation::kAppend, {}, context);
}

CommandRows overwriteByExpression(const OverwriteByExpression& command, CommandContext& context) {
  constexpr WriteOperation kOverwrite = WriteOperation::kOverwrite;
  if (!command.replacedRows) return writeRows(command, command.query, kOverwrite, {}, context);
  const PlanPtr plan = withTimeFixed(command, context);
  const auto& fixed = plan->to<OverwriteByExpression>();
  return writeRows(command, fixed.query, kOverwrite,
                   writeFiltersOf(fixed.replacedRows, context.conf()), context);
}

CommandRows overwritePartitions(const OverwritePartitionsDynamic& command,
                                CommandContext& context) {
  return writeRows(command, command.query, WriteOperation::kOverwriteDynamic, {}, context);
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
