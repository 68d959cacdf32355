// CREATE TABLE, DROP TABLE and TRUNCATE.

#include <absl/strings/match.h>
#include <fmt/format.h>

#include "base/log.h"
#include "catalog/folders.h"
#include "catalyst/analysis/analyzer.h"
#include "catalyst/analysis/column_sources.h"
#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/catalog/hive_serde.h"
#include "catalyst/plans/insert_commands.h"
#include "catalyst/plans/table_commands.h"
#include "commands/alter_commands.h"
#include "commands/catalog_steps.h"
#include "commands/constant_values.h"
#include "commands/runnable_command.h"
#include "commands/table_definition.h"
#include "text/json/json_tokenizer.h"

namespace cerium {
namespace {

/// The table to create, or nothing if IF NOT EXISTS finds one.
std::optional<CatalogTable> newTable(const PlanPtr& name, CatalogTable definition,
                                     const UnresolvedTableSpec& spec, bool ignoreIfExists,
                                     CommandContext& context) {
  const Catalog& catalog = context.catalog();
  const TableIdentifier& identifier = name->to<ResolvedIdentifier>().identifier;
  const bool exists = catalog.findTable(identifier) != nullptr;
  if (exists && ignoreIfExists) return std::nullopt;
  if (exists) throw errors::tableAlreadyExists(identifier).at(name->origin());
  for (const UnresolvedTableSpec::Option& option : spec.options)
    applyOption(definition, option, context);
  CatalogTable table = completeTable(identifier, std::move(definition), catalog);
  if (!spec.clusteringColumns.empty()) setClustering(table, spec.clusteringColumns, context.conf());
  for (CatalogColumn& column : table.columns) freezeDefault(column, context);
  if (table.type == CatalogTableType::kManaged) {
    ScratchFolder::removeAbandonedBeside(Location(table.location, context.conf()));
  }
  return table;
}

/// Another session may have made the table since `newTable` looked.
void storeTable(const CatalogTable& table, bool ignoreIfExists, const Catalog& catalog,
                const std::filesystem::path& rows = {}) {
  using enum ExternalCatalog::IfExists;
  catalog.external().createTable(table, ignoreIfExists ? kIgnore : kFail, rows);
}

CommandRows createTable(const CreateTable& command, CommandContext& context) {
  const Catalog& catalog = context.catalog();
  const auto table =
      newTable(command.name, *command.definition, command.spec, command.ignoreIfExists, context);
  if (table) storeTable(*table, command.ignoreIfExists, catalog);
  return {};
}

CommandRows createTableLike(const CreateTableLike& command, CommandContext& context) {
  const CatalogTable& source = *command.source->to<ResolvedTable>().table;
  CatalogTable definition = *command.definition;
  definition.columns = source.columns;
  if (!source.isView()) definition.partitionColumnNames = source.partitionColumnNames;
  definition.bucketSpec = source.bucketSpec;
  if (!source.isView() && !definition.hiveStorage) {
    if (definition.provider.empty()) definition.provider = source.provider;
    if (source.hiveStorage && absl::EqualsIgnoreCase(definition.provider, kHiveProvider)) {
      definition.provider = source.provider;
      definition.hiveStorage = source.hiveStorage;
    }
    definition.options.insert_range(source.options);
  }
  return createTable(
      *make<CreateTable>(command.name, std::make_shared<CatalogTable>(std::move(definition)),
                         command.ignoreIfExists),
      context);
}

/// Writes the rows of `query`, which has the table's columns in some order, to `folder`.
void fillFolder(CatalogTable table, const std::string& folder, const PlanPtr& query,
                CommandContext& context) {
  using Insert = InsertIntoHadoopFsRelationCommand;
  table.type = CatalogTableType::kExternal;  // The catalog does not have it yet.
  table.location = folder;
  const PlanPtr insert =
      make<Insert>(std::make_shared<CatalogTable>(std::move(table)), std::vector<Value>{},
                   Insert::Mode::kAppend, Insert::Matching::kByName, query);
  runCommand(Analyzer(context.catalog(), context.conf()).executeAndCheck(insert)->to<Command>(),
             context);
}

/// As in Spark, a column that comes straight from another table keeps its DEFAULT.
void inheritDefaults(CatalogTable& table, const LogicalPlan& query, const Catalog& catalog) {
  if (!takesDefaults(table)) return;
  const ColumnSources sources(query, catalog);
  for (const AttributePtr& attribute : query.output()) {
    const CatalogColumn* source = sources.find(*attribute);
    const auto column = std::ranges::find(table.columns, attribute->name, &CatalogColumn::name);
    if (source != nullptr && column->type.sql() == source->type.sql()) {
      column->defaultValue = source->defaultValue;
    }
  }
}

/// Whether a user gave the field, or one within it, metadata other than a comment.
bool hasOwnMetadata(const StructField& field) {
  constexpr std::array kReservedPrefixes = {"__", "spark.", "CURRENT_DEFAULT", "EXISTS_DEFAULT"};
  JsonTokenizer tokens;
  tokens.reset(field.metadata.json());
  tokens.next();
  while (tokens.next() == JsonToken::kFieldName) {
    const std::string_view key = tokens.text().value_or("");
    const auto isPrefix = [&](std::string_view prefix) { return key.starts_with(prefix); };
    if (key != "comment" && std::ranges::none_of(kReservedPrefixes, isPrefix)) return true;
    tokens.next();
    if (!tokens.skipChildren()) break;
  }
  return std::ranges::any_of(field.type.fields(), hasOwnMetadata);
}

void warnOfLostMetadata(const CatalogTable& table, const Schema& columns) {
  const auto column = std::ranges::find_if(columns, hasOwnMetadata);
  if (column == columns.end()) return;
  logWarning(
      fmt::format("The table {} keeps only the comments of its columns, and not the other "
                  "metadata of `{}`.",
                  table.identifier.quoted(), column->name));
}

/// The table comes to exist only once all its rows are written.
CommandRows createTableAsSelect(const CreateTableAsSelect& command, CommandContext& context) {
  const Catalog& catalog = context.catalog();
  CatalogTable definition = *command.definition;
  definition.columns = ColumnSources::describe(*command.query, catalog);
  auto table =
      newTable(command.name, std::move(definition), command.spec, command.ignoreIfExists, context);
  if (!table) return {};
  inheritDefaults(*table, *command.query, catalog);
  warnOfLostMetadata(*table, command.query->schema());

  const Location folder(table->location, context.conf(), table->options);
  if (table->type == CatalogTableType::kExternal) {
    if (!isVacant(folder)) throw errors::locationNotEmpty(table->location);
    fillFolder(*table, table->location, command.query, context);
    storeTable(*table, command.ignoreIfExists, catalog);
    return {};
  }
  const ScratchFolder staging(folder);
  fillFolder(*table, "file:" + staging.path().native(), command.query, context);
  storeTable(*table, command.ignoreIfExists, catalog, staging.path());
  return {};
}

CommandRows dropTable(const DropTable& command, CommandContext& context) {
  dropTableOrView(command.name->to<ResolvedIdentifier>(), false, command.ifExists,
                  context.catalog());
  return {};
}

CommandRows truncate(const TruncateTable& command, CommandContext& context) {
  const auto& target = command.table->to<ResolvedTable>();
  const CatalogTable& table = *target.table;
  if (table.type != CatalogTableType::kManaged) {
    throw errors::cannotTruncateExternalTable(table.identifier);
  }
  if (!target.partitionKeys.empty()) {
    if (target.partitionSpec.empty()) throw errors::noPartitionsToTruncate(table.identifier);
    if (target.numPartitionValues() == target.partitionSpec.size()) {
      checkPartitionExists(target, context.conf());
    }
  }
  truncateTable(fileTableOf(table), target.partitionSpec, context.conf());
  return {};
}

CommandRows doNothing(const NoopCommand& /*command*/, CommandContext& /*context*/) { return {}; }

}  // namespace

std::vector<RunnableCommand> tableCommands() {
  std::vector<RunnableCommand> commands = {RunnableCommand(createTable),
                                           RunnableCommand(createTableLike),
                                           RunnableCommand(createTableAsSelect),
                                           RunnableCommand(dropTable),
                                           RunnableCommand(truncate),
                                           RunnableCommand(doNothing)};
  for (const auto family :
       {alterTableCommands, alterColumnCommands, partitionCommands, loadCommands}) {
    commands.append_range(family());
  }
  return commands;
}

}  // namespace cerium
