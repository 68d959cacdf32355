// CREATE VIEW and DROP VIEW.

#include "catalog/catalog_errors.h"
#include "commands/runnable_command.h"

namespace cerium {
namespace {

CommandRows createView(const CreateViewCommand& command, CommandContext& context) {
  context.catalog().createTempView(command.name, command.query, command.columnNames,
                                   command.replace);
  return {};
}

CommandRows createViewOfFiles(const CreateTempViewUsing& command, CommandContext& context) {
  std::map<std::string, std::string> options;
  for (const auto& [key, value] : command.options) options[key] = value;
  std::optional<Schema> schema;
  if (command.userSchema) schema = command.userSchema->fields();
  Catalog& catalog = context.catalog();
  catalog.createTempView(command.name, catalog.loadFiles(command.provider, options, schema), {},
                         command.replace);
  return {};
}

CommandRows dropView(const DropView& command, CommandContext& context) {
  if (!context.catalog().dropTempView(command.name) && !command.ifExists) {
    throw errors::viewToDropNotFound(quoteNameParts(command.name));
  }
  return {};
}

}  // namespace

std::vector<RunnableCommand> viewCommands() {
  return {RunnableCommand(createView), RunnableCommand(createViewOfFiles),
          RunnableCommand(dropView)};
}

}  // namespace cerium
