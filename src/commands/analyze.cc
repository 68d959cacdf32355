// ANALYZE TABLE and ANALYZE TABLES.

#include <fmt/format.h>

#include <set>

#include "base/log.h"
#include "catalog/v2/table_providers.h"
#include "catalyst/analysis/analysis_context.h"
#include "catalyst/catalog/cache_errors.h"
#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/connector/catalog_errors.h"
#include "catalyst/plans/analyze_commands.h"
#include "commands/cached_queries.h"
#include "commands/catalog_steps.h"
#include "commands/table_statistics.h"

namespace cerium {
namespace {

/// A view has no statistics in the catalog. Its cache finds its own as it is built.
PlanPtr planOfCachedView(const CatalogTable& view, CommandContext& context) {
  PlanPtr plan = planOfName(view.identifier.nameParts(), context);
  if (context.cachedQueries().lookupCachedData(plan)) return plan;
  throw view.identifier.isTemporary() ? errors::cannotAnalyzeUncachedTempView(view.identifier)
                                      : errors::cannotAnalyzeView(view.identifier);
}

void analyzeWhole(const CatalogTable& table, bool noScan, CommandContext& context) {
  if (!table.isView()) {
    updateTableStatistics(table, noScan, context);
    return;
  }
  const PlanPtr plan = planOfCachedView(table, context);
  if (!noScan) countRowsOf(plan, context);
}

void analyzePartitions(const ResolvedTable& target, bool noScan, CommandContext& context) {
  const CatalogTable& table = *target.table;
  if (table.isView()) throw errors::cannotAnalyzeView(table.identifier);
  if (table.partitionColumnNames.empty()) throw errors::partitionNotFound(table.identifier);
  const auto hasValue = [](const std::optional<Value>& value) { return value.has_value(); };
  if (!std::ranges::is_partitioned(target.partitionSpec, hasValue)) {
    throw errors::partitionValuesAreNoPrefix(table);
  }
  if (target.numPartitionValues() > 0) checkPartitionExists(target, context.conf());
  updatePartitionStatistics(table, target.partitionSpec, noScan, context);
}

CommandRows analyzeTable(const AnalyzeTable& command, CommandContext& context) {
  const auto& target = command.table->to<ResolvedTable>();
  if (target.table->isView() && target.table->identifier.isTemporary()) {
    throw errors::cannotAnalyzeTempView(target.table->identifier).at(target.origin());
  }
  if (target.partitionKeys.empty()) {
    analyzeWhole(*target.table, command.noScan, context);
  } else {
    analyzePartitions(target, command.noScan, context);
  }
  return {};
}

/// As in Spark, a table that cannot be analyzed does not stop the others.
CommandRows analyzeTables(const AnalyzeTables& command, CommandContext& context) {
  const Catalog& catalog = context.catalog();
  const std::string database =
      catalog.normalize(command.database->to<ResolvedNamespace>().database());
  catalog.external().getDatabase(database);
  for (const CatalogTable& listed : catalog.external().listTables(database)) {
    try {
      const CatalogTablePtr table = catalog.findTable(listed.identifier);
      if (table && isV2Entry(*table)) throw errors::notSupportedForV2Tables("ANALYZE TABLE");
      if (table) analyzeWhole(*table, command.noScan, context);
    } catch (const Error& error) {
      if (error.condition() == errors::cancelled().condition()) throw;
      if (listed.isView()) continue;
      logWarning(fmt::format("{} was not analyzed. {}", listed.identifier.quoted(), error.what()));
    }
  }
  return {};
}

Attributes columnsToAnalyze(const AnalyzeColumn& command, const LogicalPlan& plan,
                            const TableIdentifier& table, const SqlConf& conf) {
  const NameResolver resolver{conf.get(conf::kCaseSensitive)};
  Attributes columns = command.columnNames.empty() ? plan.output() : Attributes();
  std::set<std::string> named;
  for (const std::string& name : command.columnNames) {
    if (!named.insert(resolver.keyOf(name)).second) throw errors::columnAnalyzedTwice(name);
    const auto column = std::ranges::find_if(
        plan.output(), [&](const AttributePtr& each) { return resolver(each->name, name); });
    if (column == plan.output().end()) throw errors::noColumnToAnalyze(table, name);
    columns.push_back(*column);
  }
  for (const AttributePtr& column : columns) {
    if (!hasColumnStatistics(column->type)) {
      throw errors::cannotAnalyzeColumnType(table, {column->name, column->type});
    }
  }
  return columns;
}

CommandRows analyzeColumns(const AnalyzeColumn& command, CommandContext& context) {
  const CatalogTable& table = *command.table->to<ResolvedTable>().table;
  const PlanPtr plan = table.isView() ? planOfCachedView(table, context)
                                      : planOfName(table.identifier.nameParts(), context);
  const Attributes columns = columnsToAnalyze(command, *plan, table.identifier, context.conf());
  if (table.isView()) {
    countRowsOf(plan, context);
    return {};
  }
  const int64_t sizeInBytes = totalSizeOf(table, context);
  CatalogStatistics stats = computeColumnStatistics(plan, columns, context);
  stats.sizeInBytes = sizeInBytes;
  context.catalog().external().alterTable(table.identifier, [&](CatalogTable& stored) {
    if (stored.stats) stats.columnStats.insert_range(stored.stats->columnStats);
    stored.stats = stats;
  });
  return {};
}

}  // namespace

std::vector<RunnableCommand> analyzeCommands() {
  return {RunnableCommand(analyzeTable), RunnableCommand(analyzeTables),
          RunnableCommand(analyzeColumns)};
}

}  // namespace cerium
