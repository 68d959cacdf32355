// CREATE TABLE and REPLACE TABLE, with a query or without.

#include "commands/v2/create_table.h"

#include "catalyst/connector/store_options.h"
#include "commands/v2/table_info.h"
#include "commands/v2/write_commands.h"
#include "commands/v2/write_steps.h"

namespace cerium::v2 {
namespace {

CreateMode modeOfReplace(bool orCreate) {
  return orCreate ? CreateMode::kCreateOrReplace : CreateMode::kReplace;
}

void stageAndCommit(const NewTable& table, const TableInfo& info, CommandContext& context) {
  const ResolvedV2Identifier& name = table.name;
  const TablePtr staged = name.catalog->stageCreate(name.identifier, info, table.mode);
  if (!table.query) return staged->commitStagedChanges();
  WriteOptions options{.parameters = table.parameters};
  if (table.spec.hasWriterOptions) options.options = table.definition.options;
  // The rows start from nothing, so there are none to choose among.
  for (const char* key : {"replaceWhere", "partitionOverwriteMode"}) options.erase(key);
  analyzeAndRun(make<AppendData>(make<ResolvedV2Table>(name.catalog, name.identifier, staged),
                                 table.query, ColumnMatching(), std::move(options)),
                context);
}

CommandRows createTable(const CreateTable& command, CommandContext& context) {
  NewTable{command.name->to<ResolvedV2Identifier>(), *command.definition, command.spec,
           CreateMode::kCreate, command.ignoreIfExists}
      .create(context);
  return {};
}

CommandRows createTableAsSelect(const CreateTableAsSelect& command, CommandContext& context) {
  NewTable{command.name->to<ResolvedV2Identifier>(),
           *command.definition,
           command.spec,
           CreateMode::kCreate,
           command.ignoreIfExists,
           command.query}
      .create(context);
  return {};
}

CommandRows replaceTable(const ReplaceTable& command, CommandContext& context) {
  NewTable{command.name->to<ResolvedV2Identifier>(), *command.definition, command.spec,
           modeOfReplace(command.orCreate)}
      .create(context);
  return {};
}

CommandRows replaceTableAsSelect(const ReplaceTableAsSelect& command, CommandContext& context) {
  NewTable{command.name->to<ResolvedV2Identifier>(), *command.definition,      command.spec,
           modeOfReplace(command.orCreate),          /*ignoreIfExists=*/false, command.query}
      .create(context);
  return {};
}

}  // namespace

void NewTable::create(CommandContext& context) const {
  CatalogTable table = definition;
  if (query) table.columns = columnsOfQuery(*query, context.catalog());
  const TableInfo info = tableInfoOf(name, std::move(table), spec, context);
  const ReadSpec reach{.options = storeOptionsOf(info)};
  if (ignoreIfExists && name.catalog->loadTable(name.identifier, reach)) return;
  try {
    stageAndCommit(*this, info, context);
  } catch (const Error& error) {
    // Another writer may have made it since, or it may be a table of files.
    if (!ignoreIfExists || error.condition() != "TABLE_OR_VIEW_ALREADY_EXISTS") throw;
  }
}

std::vector<RunnableCommand> createTableCommands() {
  return {RunnableCommand(createTable), RunnableCommand(createTableAsSelect),
          RunnableCommand(replaceTable), RunnableCommand(replaceTableAsSelect)};
}

}  // namespace cerium::v2
