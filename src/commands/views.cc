// CREATE, ALTER and DROP VIEW.

#include "catalog/views.h"

#include <absl/time/clock.h>

#include <ranges>

#include "catalyst/analysis/analyzer.h"
#include "catalyst/analysis/column_sources.h"
#include "catalyst/analysis/python_rules.h"
#include "catalyst/analysis/resolve_python_table_functions.h"
#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/catalog/current_user.h"
#include "catalyst/catalog/description_errors.h"
#include "catalyst/catalog/view_settings.h"
#include "catalyst/expressions/complex_type_extractors.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/plans/view_commands.h"
#include "commands/catalog_steps.h"
#include "commands/runnable_command.h"
#include "commands/table_definition.h"
#include "types/quoting.h"

namespace cerium {
namespace {

/// Gives the view its query's columns, under the names and comments of its own list if it has one.
void describeViewColumns(CatalogTable& view, const LogicalPlan& query, const Catalog& catalog) {
  const CatalogColumns listed =
      std::exchange(view.columns, ColumnSources::describe(query, catalog));
  if (!listed.empty() && listed.size() != view.columns.size()) {
    throw errors::viewColumnCountMismatch(view.identifier, listed.size(), view.columns.size());
  }
  const ColumnSources sources(query, catalog);
  for (const auto& [column, attribute] : std::views::zip(view.columns, query.output())) {
    view.view.queryColumnNames.push_back(column.name);
    if (const CatalogColumn* source = sources.find(*attribute))
      column.defaultValue = source->defaultValue;
  }
  for (const auto& [column, own] : std::views::zip(view.columns, listed)) {
    column.name = own.name;
    // As in Spark, a comment takes the place of all that the column brought from its table.
    if (own.comment) {
      column = {own.name, DeclaredType::of(column.type.dataType), column.nullable, own.comment};
    }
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

void checkLastingView(const ParsedView& view, const LogicalPlan& query, bool namesColumns) {
  const TableIdentifier& name = view.desc->identifier;
  if (!isValidObjectName(name.table)) throw errors::invalidObjectName(name.table);
  if (!view.tempViews.empty()) throw errors::viewOfTemporaryView(name, *view.tempViews.begin());
  if (!namesColumns && !view.conf.get(conf::kViewAllowsGeneratedAlias)) {
    checkViewAliases(*view.desc, query);
  }
}

/// Completes a view that has its name and its text, as its query now stands.
ParsedView defineView(CatalogTable definition, const PlanPtr& plan, const Catalog& catalog) {
  const auto desc = std::make_shared<CatalogTable>(std::move(definition));
  const bool namesColumns = !desc->columns.empty();
  const bool lasts = !desc->identifier.isTemporary();
  if (lasts) desc->view.settings = captureSettings(catalog.conf());
  captureNamespace(desc->view, catalog);
  ParsedView view{.desc = desc, .plan = plan, .conf = catalog.conf()};
  const PlanPtr query = catalog.analyzeNewView(view);
  describeViewColumns(*desc, *query, catalog);
  if (lasts) {
    analysis::checkNoRegisteredFunctions(*plan, desc->identifier.quoted(), catalog);
    analysis::checkNoRegisteredTableFunctions(*plan, desc->identifier.quoted(), catalog);
    checkLastingView(view, *query, namesColumns);
  }
  return view;
}

/// The view of a DataFrame has no text. It keeps its plan as analyzed now, so it does not follow
/// the views that it names, and its columns may share names.
ParsedView defineViewOfPlan(CatalogTable definition, const PlanPtr& plan, const Catalog& catalog) {
  const PlanPtr query = Analyzer(catalog, catalog.conf()).executeAndCheck(plan);
  definition.columns = ColumnSources::describe(*query, catalog);
  definition.view.database = catalog.currentDatabase();
  definition = asViewOfV2Path(std::move(definition), *query, catalog);
  return {.desc = std::make_shared<CatalogTable>(asViewOfFolder(std::move(definition), *query)),
          .plan = query,
          .conf = catalog.conf()};
}

CatalogTable newView(CatalogTable definition, TableIdentifier name) {
  definition.identifier = std::move(name);
  definition.type = CatalogTableType::kView;
  definition.createTime = absl::ToUnixMillis(absl::Now());
  if (!definition.identifier.isTemporary()) definition.owner = currentUserName();
  return definition;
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

  const auto define = command.definition->view.text.empty() ? defineViewOfPlan : defineView;
  ParsedView view = define(newView(*command.definition, name), command.query, catalog);
  if (persisted) {
    using enum ExternalCatalog::IfExists;
    const auto unlessReplaced = command.allowExisting ? kIgnore : kFail;
    catalog.external().createTable(*view.desc, command.replace ? kReplaceView : unlessReplaced);
  } else {
    catalog.state().tempViews(name.database).add(std::move(view), command.replace);
  }
  return {};
}

CommandRows createTempViewUsing(const CreateTempViewUsing& command, CommandContext& context) {
  const Catalog& catalog = context.catalog();
  createViewOfFiles(
      newView(*command.definition, viewIdentifier(command.name, command.viewType, catalog)),
      command.replace, catalog);
  return {};
}

const CatalogTable& alteredView(const PlanPtr& target) {
  const CatalogTable& view = *target->to<ResolvedTable>().table;
  if (!view.isView()) throw errors::tableIsNoView(view.identifier).at(target->origin());
  return view;
}

/// The view keeps its comment, its properties and its schema mode, and takes the query's columns.
CommandRows alterViewAs(const AlterViewAs& command, CommandContext& context) {
  const Catalog& catalog = context.catalog();
  const TableIdentifier& name = alteredView(command.view).identifier;
  const ViewDefinition definition{.text = command.query->text,
                                  .schemaMode = ViewSchemaMode::kBinding};
  ParsedView view = defineView(newView({.view = definition}, name), command.query->plan, catalog);
  if (name.isTemporary()) {
    catalog.state().tempViews(name.database).add(std::move(view), true);
    return {};
  }
  catalog.external().alterTable(name, [&](CatalogTable& stored) {
    if (!stored.isView()) throw errors::tableIsNoView(name);
    stored.columns = view.desc->columns;
    stored.view.schemaMode = std::exchange(stored.view, view.desc->view).schemaMode;
  });
  return {};
}

CommandRows alterViewSchemaMode(const AlterViewSchemaBinding& command, CommandContext& context) {
  const TableIdentifier& name = alteredView(command.view).identifier;
  if (name.isTemporary()) throw errors::temporaryViewHasNoSchemaMode(name);
  context.catalog().external().alterTable(
      name, [&](CatalogTable& stored) { stored.view.schemaMode = command.schemaMode; });
  return {};
}

CommandRows dropView(const DropView& command, CommandContext& context) {
  dropTableOrView(command.name->to<ResolvedIdentifier>(), true, command.ifExists,
                  context.catalog());
  return {};
}

}  // namespace

std::vector<RunnableCommand> viewCommands() {
  return {RunnableCommand(createView), RunnableCommand(createTempViewUsing),
          RunnableCommand(alterViewAs), RunnableCommand(alterViewSchemaMode),
          RunnableCommand(dropView)};
}

}  // namespace cerium
