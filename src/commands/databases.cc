// CREATE, ALTER, DROP and DESCRIBE of a database, USE and SET CATALOG.

#include "catalog/locations.h"
#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/catalog/current_user.h"
#include "catalyst/connector/catalog_manager.h"
#include "catalyst/plans/database_commands.h"
#include "catalyst/plans/show_commands.h"
#include "commands/describe_rows.h"

namespace cerium {
namespace {

/// Among the properties of a database, this key stands for its comment.
constexpr const char* kDatabaseCommentKey = "comment";

CommandRows createDatabase(const CreateNamespace& command, CommandContext& context) {
  const Catalog& catalog = context.catalog();
  CatalogDatabase database = *command.definition;
  database.name = catalog.normalize(command.name->to<ResolvedNamespace>().database());
  if (database.name == kGlobalTempDatabase) throw errors::cannotCreateGlobalTempDatabase();
  if (!isValidObjectName(database.name)) throw errors::invalidObjectName(database.name);
  if (command.ifNotExists && catalog.external().findDatabase(database.name)) return {};
  database.location =
      resolveLocation(database.location.empty() ? database.name + ".db" : database.location,
                      catalog.external().warehouseLocation());
  database.owner = currentUserName();
  if (const auto comment = database.properties.extract(kDatabaseCommentKey)) {
    if (!database.comment) database.comment = comment.mapped();
  }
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

/// A new location is for new tables. Those that the database has stay where they are.
CommandRows alterDatabase(const AlterNamespace& command, CommandContext& context) {
  ExternalCatalog& external = context.catalog().external();
  const DatabaseChange& change = *command.change;
  const std::string warehouse = external.warehouseLocation();
  external.alterDatabase(databaseNamed(command.name, context.catalog()),
                         [&](CatalogDatabase& database) {
                           if (change.location)
                             database.location = resolveLocation(*change.location, warehouse);
                           for (const auto& [key, value] : change.setProperties) {
                             if (key == kDatabaseCommentKey) {
                               database.comment = value;
                             } else {
                               database.properties[key] = value;
                             }
                           }
                           for (const std::string& key : change.unsetProperties) {
                             if (key == kDatabaseCommentKey) database.comment.reset();
                             database.properties.erase(key);
                           }
                         });
  return {};
}

CommandRows describeDatabase(const DescribeNamespace& command, CommandContext& context) {
  const Catalog& catalog = context.catalog();
  const CatalogDatabase database =
      catalog.external().getDatabase(databaseNamed(command.name, catalog));
  const char* const noComment = database.name == kDefaultDatabase ? "default database" : "";
  CommandRows rows{textRow({"Catalog Name", kSessionCatalogName}),
                   textRow({"Namespace Name", command.name->to<ResolvedNamespace>().database()}),
                   textRow({"Comment", database.comment.value_or(noComment)}),
                   textRow({"Location", locationUri(database.location)}),
                   textRow({"Owner", database.owner.empty() ? currentUserName() : database.owner})};
  if (!command.isExtended) return rows;
  rows.push_back(
      textRow({"Properties", describeDatabaseProperties(database.properties, context.conf())}));
  return rows;
}

CommandRows useDatabase(const SetCatalogAndNamespace& command, CommandContext& context) {
  const Catalog& catalog = context.catalog();
  const NameParts& parts = command.name->to<ResolvedNamespace>().parts;
  if (parts.size() > 1) throw errors::databaseNotFound(quoteNameParts(parts));
  if (!parts.empty()) {
    const std::string name = catalog.normalize(parts.front());
    if (name == kGlobalTempDatabase) throw errors::cannotUseGlobalTempDatabase();
    catalog.external().getDatabase(name);
  }
  catalog.state().setCurrentCatalog(std::string(kSessionCatalogName), context.conf());
  if (!parts.empty()) catalog.state().setCurrentDatabase(parts.front());
  return {};
}

CommandRows setCatalog(const SetCatalogCommand& command, CommandContext& context) {
  const Catalog& catalog = context.catalog();
  catalog.state().setCurrentCatalog(catalog.catalogManager()->catalog(command.catalogName)->name(),
                                    context.conf());
  return {};
}

}  // namespace

std::vector<RunnableCommand> databaseCommands() {
  return {RunnableCommand(createDatabase), RunnableCommand(alterDatabase),
          RunnableCommand(dropDatabase),   RunnableCommand(describeDatabase),
          RunnableCommand(useDatabase),    RunnableCommand(setCatalog)};
}

}  // namespace cerium
