// CREATE DATABASE, DROP DATABASE, USE and SET CATALOG.

#include <absl/strings/match.h>

#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/plans/database_commands.h"
#include "commands/runnable_command.h"
#include "commands/table_definition.h"

namespace cerium {
namespace {

CommandRows createDatabase(const CreateNamespace& command, CommandContext& context) {
  const Catalog& catalog = context.catalog();
  CatalogDatabase database = *command.definition;
  database.name = catalog.normalize(command.name->to<ResolvedNamespace>().database());
  if (database.name == kGlobalTempDatabase) throw errors::cannotCreateGlobalTempDatabase();
  if (!isValidObjectName(database.name)) throw errors::invalidObjectName(database.name);
  if (command.ifNotExists && catalog.external().findDatabase(database.name)) return {};
  database.location =
      resolveLocation(database.location.empty() ? database.name + ".db" : database.location,
                      catalog.external().warehousePath());
  catalog.external().createDatabase(std::move(database), command.ifNotExists);
  return {};
}

CommandRows dropDatabase(const DropNamespace& command, CommandContext& context) {
  const Catalog& catalog = context.catalog();
  const std::string name = catalog.normalize(command.name->to<ResolvedNamespace>().database());
  if (name == kDefaultDatabase) throw errors::cannotDropDefaultDatabase();
  catalog.external().dropDatabase(name, command.ifExists, command.cascade);
  return {};
}

CommandRows useDatabase(const SetCatalogAndNamespace& command, CommandContext& context) {
  const Catalog& catalog = context.catalog();
  const NameParts& parts = command.name->to<ResolvedNamespace>().parts;
  if (parts.empty()) return {};
  if (parts.size() > 1) throw errors::databaseNotFound(quoteNameParts(parts));
  const std::string name = catalog.normalize(parts.front());
  if (name == kGlobalTempDatabase) throw errors::cannotUseGlobalTempDatabase();
  catalog.external().getDatabase(name);
  catalog.state().setCurrentDatabase(parts.front());
  return {};
}

CommandRows setCatalog(const SetCatalogCommand& command, CommandContext& /*context*/) {
  if (!absl::EqualsIgnoreCase(command.catalogName, kSessionCatalogName)) {
    throw errors::catalogNotFound(command.catalogName);
  }
  return {};
}

}  // namespace

std::vector<RunnableCommand> databaseCommands() {
  return {RunnableCommand(createDatabase), RunnableCommand(dropDatabase),
          RunnableCommand(useDatabase), RunnableCommand(setCatalog)};
}

}  // namespace cerium
