// CREATE VIEW, DROP VIEW and REFRESH TABLE.

#include "catalog/views.h"

#include <ranges>

#include "catalyst/analysis/column_sources.h"
#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/expressions/complex_type_extractors.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/plans/table_commands.h"
#include "catalyst/plans/view_commands.h"
#include "commands/catalog_steps.h"
#include "commands/runnable_command.h"
#include "commands/table_definition.h"
#include "types/quoting.h"

namespace cerium {
namespace {

TableIdentifier viewIdentifier(const NameParts& name, ViewType type, const Catalog& catalog) {
  if (type == ViewType::kPersisted) return catalog.qualify(name);
  return {.database = std::string(type == ViewType::kGlobalTemp ? kGlobalTempDatabase : ""),
          .table = catalog.normalize(name.back())};
}

/// Gives the view its query's columns, under the names and comments of its own list if it has one.
void describeViewColumns(CatalogTable& view, const LogicalPlan& query, const Catalog& catalog) {
  const CatalogColumns listed =
      std::exchange(view.columns, ColumnSources::describe(query, catalog));
  if (!listed.empty() && listed.size() != view.columns.size()) {
    throw errors::viewColumnCountMismatch(view.identifier, listed.size(), view.columns.size());
  }
  for (const CatalogColumn& column : view.columns)
    view.view.queryColumnNames.push_back(column.name);
  for (const auto& [column, own] : std::views::zip(view.columns, listed)) {
    column.name = own.name;
    if (own.comment) column.comment = own.comment;
  }
  checkColumnNames(view, catalog);
}

/// A name that the analyzer made from an expression's text could differ in a later release.
void checkViewAliases(const CatalogTable& view, const LogicalPlan& query) {
  const AttributeSet output = query.outputSet();
  query.forEach([&](const LogicalPlan& plan) {
    for (const ExprPtr& expression : plan.expressions()) {
      const auto* alias = expression->as<Alias>();
      if (alias == nullptr || !output.contains(alias->exprId) ||
          alias->child->is<AttributeReference, Literal, GetStructField, GetArrayStructFields,
                           GetArrayItem, GetMapValue>()) {
        continue;
      }
      if (alias->name == alias->child->sql() && quoteIfNeeded(alias->name) != alias->name &&
          !view.view.text.contains(quoteIdentifier(alias->name))) {
        throw errors::viewColumnWithoutAlias(view.identifier, alias->name).at(alias->origin());
      }
    }
  });
}

void storeView(const CreateViewCommand& command, const ParsedView& view, const LogicalPlan& query,
               const Catalog& catalog) {
  using enum ExternalCatalog::IfExists;
  const TableIdentifier& name = view.desc->identifier;
  if (!isValidObjectName(name.table)) throw errors::invalidObjectName(name.table);
  if (!view.tempViews.empty()) throw errors::viewOfTemporaryView(name, *view.tempViews.begin());
  if (command.definition->columns.empty()) checkViewAliases(*view.desc, query);
  const auto unlessReplaced = command.allowExisting ? kIgnore : kFail;
  catalog.external().createTable(*view.desc, command.replace ? kReplaceView : unlessReplaced);
}

CommandRows createView(const CreateViewCommand& command, CommandContext& context) {
  const Catalog& catalog = context.catalog();
  const TableIdentifier name = viewIdentifier(command.name, command.viewType, catalog);
  const bool persisted = command.viewType == ViewType::kPersisted;
  // Checked first, because a query that names the existing view would count as a cycle.
  if (!command.replace) {
    if (persisted && catalog.findTable(name)) {
      if (command.allowExisting) return {};
      throw errors::tableAlreadyExists(name);
    }
    if (!persisted && catalog.findTempView(name.nameParts())) {
      throw errors::tempViewAlreadyExists(name);
    }
  }

  const auto desc = std::make_shared<CatalogTable>(*command.definition);
  desc->identifier = name;
  desc->type = CatalogTableType::kView;
  desc->view.database = catalog.currentDatabase();
  if (persisted) desc->view.settings = captureSettings(context.conf());
  ParsedView view{.desc = desc, .plan = command.query, .conf = context.conf()};
  const PlanPtr query = catalog.analyzeNewView(view);
  describeViewColumns(*desc, *query, catalog);
  if (persisted) {
    storeView(command, view, *query, catalog);
  } else {
    catalog.state().tempViews(name.database).add(std::move(view), command.replace);
  }
  return {};
}

CommandRows createTempViewUsing(const CreateTempViewUsing& command, CommandContext& context) {
  CatalogTable source = *command.definition;
  source.identifier = viewIdentifier(command.name, command.viewType, context.catalog());
  createViewOfFiles(std::move(source), command.replace, context.catalog());
  return {};
}

CommandRows dropView(const DropView& command, CommandContext& context) {
  dropTableOrView(command.name->to<ResolvedIdentifier>(), true, command.ifExists,
                  context.catalog());
  return {};
}

CommandRows refreshTable(const RefreshTable& command, CommandContext& context) {
  refreshFiles(*command.table->to<ResolvedTable>().table, context.catalog());
  return {};
}

}  // namespace

std::vector<RunnableCommand> viewCommands() {
  return {RunnableCommand(createView), RunnableCommand(createTempViewUsing),
          RunnableCommand(dropView), RunnableCommand(refreshTable)};
}

}  // namespace cerium
