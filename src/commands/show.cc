// SHOW.

#include <ranges>

#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/connector/catalog_manager.h"
#include "catalyst/plans/show_commands.h"
#include "commands/describe_rows.h"

namespace cerium {
namespace {

CommandRows showCatalogs(const ShowCatalogs& command, CommandContext& context) {
  NamePattern pattern(command.pattern);
  CommandRows rows;
  for (const std::string& name : context.catalog().catalogManager()->listCatalogs()) {
    if (pattern.matches(name)) rows.push_back(textRow({name}));
  }
  return rows;
}

CommandRows showCurrentNamespace(const ShowCurrentNamespace& /*command*/, CommandContext& context) {
  const auto [catalog, parts] = context.catalog().catalogManager()->sessionNamespace();
  return {textRow({catalog->name(), dottedName(parts)})};
}

CommandRows showDatabases(const ShowNamespaces& command, CommandContext& context) {
  const Catalog& catalog = context.catalog();
  if (const auto& parent = command.parent->to<ResolvedNamespace>(); !parent.parts.empty()) {
    catalog.external().getDatabase(catalog.normalize(parent.database()));
    return {};
  }
  NamePattern pattern(command.pattern);
  CommandRows rows;
  for (const std::string& name : catalog.external().listDatabases()) {
    if (pattern.matches(name)) rows.push_back(textRow({name}));
  }
  return rows;
}

/// The session's temporary views show in every database.
std::vector<TableIdentifier> matchingRelations(const PlanPtr& name, std::string_view patternText,
                                               bool onlyViews, const Catalog& catalog) {
  const std::string database = databaseNamed(name, catalog);
  std::vector<TableIdentifier> names;
  if (database == kGlobalTempDatabase) {
    names = catalog.state().tempViews(database).names();
  } else {
    catalog.external().getDatabase(database);
    for (const CatalogTable& table : catalog.external().listTables(database)) {
      if (!onlyViews || table.isView()) names.push_back(table.identifier);
    }
  }
  names.append_range(catalog.state().tempViews().names());
  NamePattern pattern(patternText);
  std::erase_if(names, [&](const TableIdentifier& each) { return !pattern.matches(each.table); });
  return names;
}

std::vector<Value> relationRow(const TableIdentifier& name) {
  std::vector<Value> row = textRow({name.database, name.table});
  row.push_back(Value::ofBoolean(name.isTemporary()));
  return row;
}

template <class Show>
CommandRows showRelations(const Show& command, CommandContext& context) {
  return {std::from_range, matchingRelations(command.database, command.pattern,
                                             std::is_same_v<Show, ShowViews>, context.catalog()) |
                               std::views::transform(relationRow)};
}

std::vector<Value> informationRow(const TableIdentifier& name, const TableDetails& details) {
  std::vector<Value> row = relationRow(name);
  row.push_back(Value::ofString(informationText(details)));
  return row;
}

CommandRows showTablesExtended(const ShowTablesExtended& command, CommandContext& context) {
  const Catalog& catalog = context.catalog();
  CommandRows rows;
  for (const TableIdentifier& name :
       matchingRelations(command.database, command.pattern, false, catalog)) {
    const CatalogTablePtr table =
        name.isTemporary() ? catalog.findTempView(name.nameParts()) : catalog.findTable(name);
    // Another session may have dropped it since it was listed.
    if (!table) continue;
    TableDetails details = tableDetails(*table, context.conf());
    // A table that describes itself has no columns in its entry.
    if (!table->columns.empty()) details.push_back(schemaDetail(toSchema(table->columns)));
    rows.push_back(informationRow(name, details));
  }
  return rows;
}

CommandRows showTablePartition(const ShowTablePartition& command, CommandContext& context) {
  const auto& target = command.table->to<ResolvedTable>();
  return {informationRow(target.table->identifier, partitionDetails(target, context.conf()))};
}

CommandRows showPartitions(const ShowPartitions& command, CommandContext& context) {
  const auto& target = command.table->to<ResolvedTable>();
  const CatalogTable& table = *target.table;
  if (table.partitionColumnNames.empty()) throw errors::noPartitionsToShow(table.identifier);
  CommandRows rows;
  for (const std::string& partition :
       listPartitions(fileTableOf(table), target.partitionSpec, context.conf())) {
    rows.push_back(textRow({partition}));
  }
  return rows;
}

CommandRows showColumns(const ShowColumns& command, CommandContext& context) {
  const CatalogTable& table = *command.table->to<ResolvedTable>().table;
  const std::string& database = table.identifier.database;
  if (command.database && context.catalog().normalize(*command.database) != database) {
    throw errors::conflictingDatabases(*command.database, database);
  }
  CommandRows rows;
  for (const CatalogColumn& column : table.columns) rows.push_back(textRow({column.name}));
  return rows;
}

CommandRows showProperties(const ShowTableProperties& command, CommandContext& context) {
  const CatalogTable& table = *command.table->to<ResolvedTable>().table;
  Properties properties = shownProperties(table);
  for (const auto& [key, value] : shownOptions(table)) properties.emplace("option." + key, value);
  const TableIdentifier& name = table.identifier;
  return propertyRows(properties, command.propertyKey,
                      name.isTemporary() ? NameParts() : name.nameParts(), context.conf());
}

}  // namespace

std::vector<RunnableCommand> showCommands() {
  return {RunnableCommand(showCatalogs),
          RunnableCommand(showCurrentNamespace),
          RunnableCommand(showDatabases),
          RunnableCommand(showRelations<ShowTables>),
          RunnableCommand(showRelations<ShowViews>),
          RunnableCommand(showTablesExtended),
          RunnableCommand(showTablePartition),
          RunnableCommand(showPartitions),
          RunnableCommand(showColumns),
          RunnableCommand(showProperties)};
}

}  // namespace cerium
