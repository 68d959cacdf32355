#include "commands/refresh.h"

#include <map>

#include "catalog/relist_files.h"
#include "catalyst/connector/catalog_manager.h"
#include "catalyst/plans/any_operator.h"
#include "catalyst/plans/cache_commands.h"
#include "catalyst/plans/table_commands.h"
#include "catalyst/plans/view.h"
#include "commands/cached_queries.h"
#include "commands/catalog_steps.h"
#include "commands/table_statistics.h"
#include "sources/path_mapping.h"
#include "sources/source_options.h"

namespace cerium {
namespace {

/// Lists anew the files of each view that the plans read, if this session has that view.
void relistViewsIn(const Plans& plans, CommandContext& context) {
  std::map<TableIdentifier, CatalogTablePtr> views;
  const auto noteView = [&](const LogicalPlan& each) {
    const auto* view = each.as<View>();
    if (view == nullptr || view->desc->provider.empty()) return false;
    CatalogTablePtr own = context.catalog().findTempView(view->desc->identifier.nameParts());
    if (own && own->options == view->desc->options && own->location == view->desc->location) {
      views[view->desc->identifier] = std::move(own);
    }
    return false;
  };
  for (const PlanPtr& plan : plans) anyOperatorOf(*plan, noteView);
  for (const CatalogTablePtr& view : views | std::views::values) {
    try {
      refreshFiles(*view, context);
    } catch (const Error&) {
      // The next query of it says what is wrong with its files.
      continue;
    }
  }
}

/// The view of a DataFrame holds the listing in its plan. Its tables are always up to date.
void relistViewOfPlan(const TableIdentifier& name, CommandContext& context) {
  TempViews& views = context.catalog().state().tempViews(name.database);
  const ParsedViewPtr view = views.find(name.table);
  if (!view) return;
  const auto hasPaths = [](const SourceRelation& each) {
    const auto* files = each.as<LogicalRelation>();
    return files != nullptr && files->tableName.empty();
  };
  ParsedView relisted = *view;
  relisted.plan = relistFiles(*view->plan, hasPaths, view->conf, context.threads());
  views.add(std::move(relisted), /*replace=*/true);
}

/// CommandEffects sees to the caches that know the table or view by its name. The query of a view
/// may also have been cached under another.
CommandRows refreshTable(const RefreshTable& command, CommandContext& context) {
  const CatalogTable& table = *command.table->to<ResolvedTable>().table;
  if (!table.isView()) return {};
  refreshFiles(table, context);
  const PlanPtr plan = planOfName(table.identifier.nameParts(), context);
  Plans plans = context.cachedQueries().recacheByPlan(plan);
  if (table.provider.empty()) plans.push_back(plan);
  relistViewsIn(plans, context);
  return {};
}

CommandRows refreshResource(const RefreshResource& command, CommandContext& context) {
  context.cachedQueries().recacheV2Table({.location = command.path},
                                         {context.conf(), &context.threads()});
  refreshCachesAt(resolvePath(command.path, context.conf()), context);
  return {};
}

}  // namespace

void refreshFiles(const CatalogTable& table, CommandContext& context) {
  if (!table.isView() || !table.view.text.empty()) return;
  if (!v2ProviderName(table.provider).empty()) return;
  if (SourceOptions(table.options).get("path")) {
    createViewOfFiles(table, /*replace=*/true, context.catalog());
  } else {
    relistViewOfPlan(table.identifier, context);
  }
}

void refreshCachesOf(const TableIdentifier& name, CommandContext& context) {
  relistViewsIn(context.cachedQueries().recacheTableOrView(name), context);
}

void refreshCachesAt(const std::string& path, CommandContext& context) {
  relistViewsIn(context.cachedQueries().recacheByPath(path), context);
}

std::vector<RunnableCommand> refreshCommands() {
  return {RunnableCommand(refreshTable), RunnableCommand(refreshResource)};
}

}  // namespace cerium
