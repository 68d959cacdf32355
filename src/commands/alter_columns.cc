// ALTER TABLE ... ADD COLUMNS, ALTER COLUMN and CLUSTER BY.

#include "catalyst/catalog/alter_errors.h"
#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/catalog/table_errors.h"
#include "catalyst/plans/alter_commands.h"
#include "commands/alter_commands.h"
#include "commands/constant_values.h"
#include "commands/table_definition.h"

namespace cerium {
namespace {

/// They come after the columns of the files, and before those of the partitions.
CommandRows addColumns(const AddColumns& command, CommandContext& context) {
  const Catalog& catalog = context.catalog();
  const CatalogTable& table = *command.table->to<ResolvedTable>().table;
  const std::string provider = shortProviderOf(table);
  if (provider == "text" || provider == "binaryfile") throw errors::cannotAddColumnsTo(provider);
  CatalogColumns added;
  for (const QualifiedColType& each : command.columns) {
    CatalogColumn& column = added.emplace_back(*each.column);
    if (column.defaultValue && table.hiveStorage) throw errors::defaultsUnsupported(provider);
    completeColumn(column, table, catalog);
    freezeDefault(column, context);
  }
  catalog.external().alterTable(table.identifier, [&](CatalogTable& stored) {
    stored.columns.insert_range(stored.columns.begin() + std::ssize(stored.dataColumns()), added);
    checkColumnNames(stored, catalog);
    fitToFormat(stored);
  });
  return {};
}

/// A new default holds for new rows. Files that lack the column keep showing the first one.
CommandRows alterColumn(const AlterColumns& command, CommandContext& context) {
  const CatalogTable& table = *command.table->to<ResolvedTable>().table;
  const AlterColumnSpec& spec = command.specs.front();
  const auto change = [&](CatalogColumns& columns) -> CatalogColumn& {
    const auto column = std::ranges::find(columns, spec.column.front(), &CatalogColumn::name);
    if (column == columns.end())
      throw errors::noColumnToDescribe(table.identifier, spec.column.front());
    if (spec.comment) column->comment = spec.comment;
    if (spec.defaultValue)
      column->defaultValue = spec.defaultValue->empty() ? std::nullopt : spec.defaultValue;
    return *column;
  };
  CatalogColumns trial = table.columns;
  completeColumn(change(trial), table, context.catalog());
  context.catalog().external().alterTable(table.identifier,
                                          [&](CatalogTable& stored) { change(stored.columns); });
  return {};
}

CommandRows clusterBy(const AlterTableClusterBy& command, CommandContext& context) {
  context.catalog().external().alterTable(
      command.table->to<ResolvedTable>().table->identifier,
      [&](CatalogTable& stored) { setClustering(stored, command.columns, context.conf()); });
  return {};
}

}  // namespace

std::vector<RunnableCommand> alterColumnCommands() {
  return {RunnableCommand(addColumns), RunnableCommand(alterColumn), RunnableCommand(clusterBy)};
}

}  // namespace cerium
