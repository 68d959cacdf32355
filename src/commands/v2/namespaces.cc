// The statements about the namespaces of other catalogs than the session's.

#include "catalyst/catalog/description_errors.h"
#include "catalyst/connector/catalog_errors.h"
#include "catalyst/connector/catalog_manager.h"
#include "catalyst/plans/alter_commands.h"
#include "catalyst/plans/database_commands.h"
#include "catalyst/plans/show_commands.h"
#include "catalyst/plans/view_commands.h"
#include "commands/describe_rows.h"
#include "commands/function_usage.h"
#include "commands/v2/catalog_commands.h"
#include "commands/v2/table_description.h"

namespace cerium::v2 {
namespace {

/// Raises if the name is only a catalog's.
const ResolvedV2Namespace& namespaceOf(const PlanPtr& name) {
  const auto& target = name->to<ResolvedV2Namespace>();
  if (target.parts.empty()) throw errors::databaseNotNamed().at(name->origin());
  return target;
}

Properties loadNamespace(const ResolvedV2Namespace& target) {
  std::optional<Properties> properties = target.catalog->loadNamespace(target.parts);
  if (!properties)
    throw errors::namespaceIsMissing(*target.catalog, target.parts).at(target.origin());
  return *std::move(properties);
}

CommandRows createNamespace(const CreateNamespace& command, CommandContext& /*context*/) {
  const ResolvedV2Namespace& target = namespaceOf(command.name);
  const CatalogDatabase& definition = *command.definition;
  Properties properties = definition.properties;
  if (definition.comment) properties["comment"] = *definition.comment;
  if (!definition.location.empty()) properties["location"] = definition.location;
  try {
    if (target.catalog->loadNamespace(target.parts)) throw errors::namespaceExists(target.parts);
    target.catalog->createNamespace(target.parts, properties);
  } catch (const Error& error) {
    // Another session may make it at any moment.
    if (!command.ifNotExists || error.condition() != "SCHEMA_ALREADY_EXISTS") throw;
  }
  return {};
}

/// As in Spark with Iceberg, not even CASCADE drops tables, which other engines may share.
CommandRows dropNamespace(const DropNamespace& command, CommandContext& /*context*/) {
  const ResolvedV2Namespace& target = namespaceOf(command.name);
  const TableCatalog& catalog = *target.catalog;
  if (command.ifExists && !catalog.loadNamespace(target.parts)) return {};
  loadNamespace(target);
  if (!catalog.listTables(target.parts).empty() || !catalog.listNamespaces(target.parts).empty()) {
    throw errors::namespaceIsNotEmpty(target.parts);
  }
  catalog.dropNamespace(target.parts);
  return {};
}

void alter(const PlanPtr& name, const Properties& updates,
           const std::vector<std::string>& removals) {
  const ResolvedV2Namespace& target = namespaceOf(name);
  loadNamespace(target);
  target.catalog->alterNamespace(target.parts, updates, removals);
}

CommandRows alterNamespace(const AlterNamespace& command, CommandContext& /*context*/) {
  Properties updates = command.change->setProperties;
  if (command.change->location) updates["location"] = *command.change->location;
  alter(command.name, updates, command.change->unsetProperties);
  return {};
}

CommandRows commentOnNamespace(const CommentOnNamespace& command, CommandContext& /*context*/) {
  alter(command.name, {{"comment", command.comment}}, {});
  return {};
}

CommandRows useNamespace(const SetCatalogAndNamespace& command, CommandContext& context) {
  const auto& target = command.name->to<ResolvedV2Namespace>();
  CatalogState& state = context.catalog().state();
  if (!target.parts.empty()) loadNamespace(target);
  state.setCurrentCatalog(target.catalog->name(), context.conf());
  if (target.parts.empty()) return {};
  NameParts chosen{target.catalog->name()};
  chosen.append_range(target.parts);
  state.setCatalogAndNamespace(std::move(chosen));
  return {};
}

CommandRows describeNamespace(const DescribeNamespace& command, CommandContext& context) {
  const ResolvedV2Namespace& target = namespaceOf(command.name);
  Properties properties = loadNamespace(target);
  CommandRows rows{textRow({"Catalog Name", target.catalog->name()}),
                   textRow({"Namespace Name", dottedName(target.parts)})};
  for (const auto& [key, label] :
       {std::pair("comment", "Comment"), {"location", "Location"}, {"owner", "Owner"}}) {
    if (const auto entry = properties.extract(key))
      rows.push_back(textRow({label, entry.mapped()}));
  }
  if (command.isExtended) {
    rows.push_back(textRow({"Properties", describeDatabaseProperties(properties, context.conf())}));
  }
  return rows;
}

CommandRows showNamespaces(const ShowNamespaces& command, CommandContext& /*context*/) {
  const auto& parent = command.parent->to<ResolvedV2Namespace>();
  if (!parent.parts.empty()) loadNamespace(parent);
  NamePattern pattern(command.pattern);
  CommandRows rows;
  for (const NameParts& parts : parent.catalog->listNamespaces(parent.parts)) {
    if (const std::string name = dottedName(parts); pattern.matches(name)) {
      rows.push_back(textRow({name}));
    }
  }
  return rows;
}

std::vector<Identifier> matchingTables(const PlanPtr& name, std::string_view patternText) {
  const ResolvedV2Namespace& parent = namespaceOf(name);
  loadNamespace(parent);
  std::vector<Identifier> tables = parent.catalog->listTables(parent.parts);
  NamePattern pattern(patternText);
  std::erase_if(tables, [&](const Identifier& each) { return !pattern.matches(each.name); });
  std::ranges::sort(tables);
  return tables;
}

std::vector<Value> tableRow(const Identifier& table, bool isTemporary = false) {
  std::vector<Value> row = textRow({dottedName(table.namespaceParts), table.name});
  row.push_back(Value::ofBoolean(isTemporary));
  return row;
}

CommandRows showTables(const ShowTables& command, CommandContext& /*context*/) {
  CommandRows rows;
  for (const Identifier& table : matchingTables(command.database, command.pattern)) {
    rows.push_back(tableRow(table));
  }
  return rows;
}

CommandRows showTablesExtended(const ShowTablesExtended& command, CommandContext& context) {
  const TableCatalogPtr& catalog = command.database->to<ResolvedV2Namespace>().catalog;
  CommandRows rows;
  for (const Identifier& name : matchingTables(command.database, command.pattern)) {
    const TablePtr table = catalog->loadTable(name, {});
    // Another session may have dropped it since it was listed.
    if (!table) continue;
    TableDetails details{{"Catalog", catalog->name()},
                         {"Namespace", dottedName(name.namespaceParts)},
                         {"Table", name.name}};
    details.append_range(
        detailsOf(describeTable(*make<ResolvedV2Table>(catalog, name, table), context.catalog()),
                  context.conf()));
    details.push_back(schemaDetail(table->schema()));
    rows.push_back(tableRow(name));
    rows.back().push_back(Value::ofString(informationText(details)));
  }
  return rows;
}

// Such a catalog has no views and no functions. The session's own show in any namespace.

CommandRows showViews(const ShowViews& command, CommandContext& context) {
  NamePattern pattern(command.pattern);
  CommandRows rows;
  for (const TableIdentifier& view : context.catalog().state().tempViews().names()) {
    if (pattern.matches(view.table)) rows.push_back(tableRow({{}, view.table}, true));
  }
  return rows;
}

CommandRows dropView(const DropView& command, CommandContext& /*context*/) {
  const auto& name = command.name->to<ResolvedV2Identifier>();
  if (command.ifExists && !isSessionCatalog(*name.catalog)) return {};
  throw errors::cannotDropAsView(*name.catalog, name.identifier);
}

CommandRows showFunctions(const ShowFunctions& command, CommandContext& context) {
  return functionRows(command, {}, context.catalog());
}

}  // namespace

std::vector<RunnableCommand> namespaceCommands() {
  return {RunnableCommand(createNamespace),    RunnableCommand(dropNamespace),
          RunnableCommand(alterNamespace),     RunnableCommand(commentOnNamespace),
          RunnableCommand(useNamespace),       RunnableCommand(describeNamespace),
          RunnableCommand(showNamespaces),     RunnableCommand(showTables),
          RunnableCommand(showTablesExtended), RunnableCommand(showViews),
          RunnableCommand(dropView),           RunnableCommand(showFunctions)};
}

}  // namespace cerium::v2
