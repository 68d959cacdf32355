// INSERT OVERWRITE DIRECTORY, and DataFrameWriter's `save` and `saveAsTable`.

#include "commands/saves.h"

#include <absl/strings/match.h>

#include "catalog/folders.h"
#include "catalyst/analysis/analyzer.h"
#include "catalyst/analysis/column_sources.h"
#include "catalyst/analysis/insert_errors.h"
#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/catalog/save_errors.h"
#include "catalyst/connector/catalog_manager.h"
#include "catalyst/plans/any_operator.h"
#include "catalyst/plans/insert_commands.h"
#include "catalyst/plans/relations.h"
#include "catalyst/plans/save_commands.h"
#include "catalyst/plans/table_commands.h"
#include "commands/catalog_steps.h"
#include "commands/describe_details.h"
#include "commands/folder_overwrite.h"
#include "commands/table_definition.h"
#include "sources/commit/table_lock.h"
#include "sources/file_format.h"
#include "sources/source_errors.h"

namespace cerium {
namespace {

namespace fs = std::filesystem;

/// A query whose partition columns come last, and the files that are to hold its rows.
struct PlannedSave {
  FileTable table;
  PlanPtr query;

  void writeTo(const std::string& folder, WriteMode mode, CommandContext& context) const {
    FileTable target = table;
    target.location = uriOf(folder);
    BatchStream& rows = context.execute(inBucketOrder(query, table));
    writeTable(
        target, {.mode = mode, .memory = context.memory(), .threads = &context.threads()},
        [&] { return rows.next(); }, context.conf());
  }

  void overwrite(const Location& target, CommandContext& context) const {
    overwriteFolder(target, context.catalog(),
                    [&](const fs::path& folder) { writeTo(folder, WriteMode::kAppend, context); });
  }
};

std::string formatNameOf(const std::string& provider) {
  if (!v2ProviderName(provider).empty()) return std::string(v2ProviderName(provider));
  if (!isFileFormatName(provider)) return absl::AsciiStrToLower(provider);
  return lookUpFormat(provider, SourceOptions({}), SqlConf())->name();
}

void checkNamesDiffer(const std::vector<std::string>& names, const Catalog& catalog) {
  absl::flat_hash_set<std::string> seen;
  for (const std::string& name : names) {
    if (!seen.insert(catalog.normalize(name)).second) throw errors::columnWrittenTwice(name);
  }
}

/// As in Spark, a partition's folder spells its column as `definition` does.
PlannedSave planSave(CatalogTable definition, const PlanPtr& query, const Catalog& catalog) {
  checkNamesDiffer(definition.partitionColumnNames, catalog);
  Attributes inputs = query->output();
  std::vector<std::string> names;
  for (const AttributePtr& input : inputs) names.push_back(input->name);
  if (formatNameOf(definition.provider) != "csv") checkNamesDiffer(names, catalog);

  for (const std::string& name : definition.partitionColumnNames) {
    const auto found = std::ranges::find_if(names, [&](const std::string& each) {
      return catalog.normalize(each) == catalog.normalize(name);
    });
    if (found == names.end()) throw errors::noColumnToPartitionBy(name, query->schema());
    const auto input = inputs.begin() + (found - names.begin());
    std::rotate(input, input + 1, inputs.end());
    names.erase(found);
    names.push_back(name);
  }
  definition.columns.clear();
  for (const auto& [name, input] : std::views::zip(names, inputs)) {
    definition.columns.push_back({name, DeclaredType::of(input->dataType()), input->nullable()});
  }
  PlannedSave save{fileTableOf(definition, catalog.conf()),
                   make<Project>(toExpressions(inputs), query)};
  for (const auto& [field, input] : std::views::zip(save.table.schema, inputs)) {
    field.metadata = input->metadata;
  }
  checkTable(save.table);
  return save;
}

bool overwritesDynamically(const CatalogTable& definition, const SqlConf& conf) {
  constexpr std::string_view kOption = "partitionOverwriteMode";
  const std::string mode = SourceOptions(definition.options)
                               .get(kOption)
                               .value_or(conf.get(conf::kPartitionOverwriteMode));
  const bool isDynamic = absl::EqualsIgnoreCase(mode, "DYNAMIC");
  if (!isDynamic && !absl::EqualsIgnoreCase(mode, "STATIC")) {
    throw errors::invalidOptionValue(kOption, mode);
  }
  return isDynamic && !definition.partitionColumnNames.empty();
}

/// A folder that only a killed write has made does not count, so that its job can run again.
bool isPathTaken(const Location& path) {
  return path.exists() && !(path.child(kStagingFolder).exists() && isVacant(path));
}

void saveToPath(const PathWritingCommand& command, SaveMode mode, CommandContext& context) {
  const PlannedSave save = planSave(*command.definition, command.query, context.catalog());
  const Location path(command.path(), context.conf(), command.definition->options);
  if (mode == SaveMode::kOverwrite) {
    if (overwritesDynamically(*command.definition, context.conf())) {
      save.writeTo(path.path(), WriteMode::kOverwriteDynamic, context);
    } else {
      save.overwrite(path, context);
    }
  } else if (mode == SaveMode::kAppend || !isPathTaken(path)) {
    save.writeTo(path.path(), WriteMode::kAppend, context);
  } else if (mode == SaveMode::kErrorIfExists) {
    throw errors::pathAlreadyExists(path.path());
  }
}

CommandRows insertIntoDir(const InsertIntoDir& command, CommandContext& context) {
  saveToPath(command, SaveMode::kOverwrite, context);
  return {};
}

/// The `noop` format computes the rows and keeps none, for those who measure a query.
CommandRows saveIntoDataSource(const SaveIntoDataSourceCommand& command, CommandContext& context) {
  if (!absl::EqualsIgnoreCase(command.definition->provider, "noop")) {
    if (command.path().empty()) {
      // A source that needs no path, such as jdbc, is refused by its name.
      lookUpFormat(command.definition->provider, SourceOptions({}), context.conf());
      throw errors::pathNotSpecified();
    }
    saveToPath(command, command.mode, context);
  } else if (command.mode == SaveMode::kAppend || command.mode == SaveMode::kOverwrite) {
    BatchStream& rows = context.execute(command.query);
    while (rows.next()) {
    }
  } else {
    throw errors::saveModeNotSupportedBy("noop");
  }
  return {};
}

/// Raises unless the write describes the table as it is.
void checkAppend(const CatalogTable& table, const CatalogTable& given, const Attributes& inputs,
                 const Catalog& catalog) {
  const auto isSame = [&](const std::string& left, const std::string& right) {
    return catalog.normalize(left) == catalog.normalize(right);
  };
  if (table.isView()) throw errors::cannotSaveIntoView(table.identifier);
  if (formatNameOf(table.provider) != formatNameOf(given.provider)) {
    throw errors::appendWithOtherFormat(table, given.provider);
  }
  if (!given.location.empty() && given.location != table.location) {
    throw errors::appendWithOtherLocation(table, given.location);
  }
  if (inputs.size() != table.columns.size()) {
    throw errors::appendWithOtherColumnCount(table, inputs.size());
  }
  for (const CatalogColumn& column : table.columns) {
    const auto isIt = [&](const AttributePtr& input) { return isSame(input->name, column.name); };
    if (std::ranges::none_of(inputs, isIt)) throw errors::appendWithoutColumn(table, column.name);
  }
  if (!std::ranges::equal(table.partitionColumnNames, given.partitionColumnNames, isSame)) {
    throw errors::appendWithOtherPartitioning(table, given);
  }
  const BucketSpec ours = table.bucketSpec.value_or(BucketSpec());
  const BucketSpec theirs = given.bucketSpec.value_or(BucketSpec());
  if (ours.numBuckets != theirs.numBuckets ||
      !std::ranges::equal(ours.bucketColumnNames, theirs.bucketColumnNames, isSame) ||
      !std::ranges::equal(ours.sortColumnNames, theirs.sortColumnNames, isSame)) {
    throw errors::appendWithOtherBucketing(table, given);
  }
}

void appendToTable(const CatalogTablePtr& table, const SaveAsTableCommand& command,
                   CommandContext& context) {
  using Insert = InsertIntoHadoopFsRelationCommand;
  checkAppend(*table, *command.definition, command.query->output(), context.catalog());
  CatalogTable given = *table;
  setClustering(given, command.clusteringColumns, context.conf());
  if (clusteringColumnsOf(given) != clusteringColumnsOf(*table)) {
    throw errors::appendWithOtherClustering(*table);
  }
  const PlanPtr insert = make<Insert>(table, std::vector<Value>{}, Insert::Mode::kAppend,
                                      Insert::Matching::kByName, command.query);
  runCommand(Analyzer(context.catalog(), context.conf()).executeAndCheck(insert)->to<Command>(),
             context);
}

bool readsTable(const LogicalPlan& query, const NameParts& table) {
  return anyOperatorOf(query, [&](const LogicalPlan& each) {
    return each.is<LogicalRelation>() && each.to<LogicalRelation>().tableName == table;
  });
}

/// Spark drops the old table first. Here it stays until the new one's rows are all written.
void overwriteTable(const TableIdentifier& name, const CatalogTablePtr& old,
                    const SaveAsTableCommand& command, CommandContext& context) {
  const Catalog& catalog = context.catalog();
  if (readsTable(*command.query, name.nameParts())) throw errors::overwriteOfInput(name);
  CatalogTable definition = *command.definition;
  definition.columns = ColumnSources::describe(*command.query, catalog);
  CatalogTable table = completeTable(name, std::move(definition), catalog);
  if (!command.clusteringColumns.empty()) {
    setClustering(table, command.clusteringColumns, context.conf());
  }
  const PlannedSave save = planSave(table, command.query, catalog);
  const Location folder(table.location, context.conf(), table.options);

  if (table.type == CatalogTableType::kExternal) {
    save.overwrite(folder, context);
    catalog.external().replaceTable(table);
    return;
  }
  const bool getsOldFolder = old && old->type == table.type && old->location == table.location;
  if (!getsOldFolder && !isVacant(folder)) throw errors::locationAlreadyExists(name, folder.path());
  ScratchFolder::removeAbandonedBeside(folder);
  const ScratchFolder staging(folder);
  save.writeTo(staging.path(), WriteMode::kAppend, context);
  catalog.external().replaceTable(table, staging.path());
}

CommandRows saveAsTable(const SaveAsTableCommand& command, CommandContext& context) {
  const TableIdentifier& name = command.name->to<ResolvedIdentifier>().identifier;
  const CatalogTablePtr old = context.catalog().findTable(name);
  if (command.mode == SaveMode::kAppend && old) {
    appendToTable(old, command, context);
  } else if (command.mode == SaveMode::kOverwrite) {
    overwriteTable(name, old, command, context);
  } else {
    runCommand(
        *make<CreateTableAsSelect>(
            command.name, command.query, command.definition, command.mode == SaveMode::kIgnore,
            UnresolvedTableSpec{.clusteringColumns = command.clusteringColumns}),
        context);
  }
  return {};
}

}  // namespace

std::vector<RunnableCommand> saveCommands() {
  return {RunnableCommand(insertIntoDir), RunnableCommand(saveIntoDataSource),
          RunnableCommand(saveAsTable)};
}

}  // namespace cerium
