// RENAME TO, properties, comments, serdes and locations, of tables and where they apply of views
// and partitions.

#include <absl/strings/match.h>

#include "catalyst/catalog/alter_errors.h"
#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/catalog/hive_serde.h"
#include "catalyst/plans/alter_commands.h"
#include "commands/alter_commands.h"
#include "commands/partition_entries.h"
#include "commands/table_definition.h"
#include "sources/path_mapping.h"
#include "types/quoting.h"

namespace cerium {
namespace {

constexpr std::string_view kCommentProperty = "comment";

/// Raises unless it is of the kind that the statement says.
const CatalogTable& alteredObject(const PlanPtr& name, bool isView) {
  const CatalogTable& table = *name->to<ResolvedTable>().table;
  if (table.isView() != isView) {
    throw isView ? errors::tableAlteredAsView(table.identifier)
                 : errors::alterTableOfView(table.identifier);
  }
  return table;
}

bool isTempViewEntry(const CatalogTable& table) {
  return table.isView() && table.identifier.isTemporary();
}

void renameTempView(const TableIdentifier& from, const TableIdentifier& to,
                    const Catalog& catalog) {
  TempViews& views = catalog.state().tempViews(from.database);
  const ParsedViewPtr old = views.find(from.table);
  if (!old) throw errors::tableIsGone(from);
  if (views.find(to.table)) throw errors::tableAlreadyExists(to);
  const auto description = std::make_shared<CatalogTable>(*old->desc);
  description->identifier = to;
  ParsedView renamed = *old;
  renamed.desc = description;
  views.add(std::move(renamed), false);
  views.remove(from.table);
}

CommandRows renameTable(const RenameTable& command, CommandContext& context) {
  const Catalog& catalog = context.catalog();
  const NameParts& name = command.newName;
  if (name.size() > 2) throw errors::newNameTooLong(quoteNameParts(name));
  const CatalogTable& table = *command.table->to<ResolvedTable>().table;
  const TableIdentifier& from = table.identifier;
  const TableIdentifier to{from.database, catalog.normalize(name.back())};
  if (name.size() == 2) {
    const std::string database =
        from.database.empty() ? catalog.normalize(catalog.currentDatabase()) : from.database;
    if (catalog.normalize(name.front()) != database)
      throw errors::renameAcrossDatabases(database, name.front());
    if (from.database.empty()) throw errors::tempViewRenamedIntoDatabase(from);
  }
  if (isTempViewEntry(table)) {
    renameTempView(from, to, catalog);
    return {};
  }
  alteredObject(command.table, command.isView);
  if (!isValidObjectName(to.table)) throw errors::invalidObjectName(to.table);
  catalog.external().renameTable(from, to);
  return {};
}

void alterProperties(const PlanPtr& name, bool isView, const Catalog& catalog,
                     absl::FunctionRef<void(CatalogTable&)> change) {
  const CatalogTable& table = alteredObject(name, isView);
  if (isTempViewEntry(table)) throw errors::propertiesOfTempView(table.identifier);
  catalog.external().alterTable(table.identifier, [&](CatalogTable& stored) {
    change(stored);
    if (stored.hiveStorage) fitToFormat(stored);
  });
}

CommandRows setProperties(const SetTableProperties& command, CommandContext& context) {
  alterProperties(command.table, command.isView, context.catalog(), [&](CatalogTable& table) {
    for (const auto& [key, value] : *command.properties) {
      if (key == kCommentProperty) {
        table.comment = value;
      } else {
        table.properties[key] = value;
      }
    }
  });
  return {};
}

CommandRows unsetProperties(const UnsetTableProperties& command, CommandContext& context) {
  alterProperties(command.table, command.isView, context.catalog(), [&](CatalogTable& table) {
    for (const std::string& key : command.keys) {
      if (key == kCommentProperty) table.comment.reset();
      table.properties.erase(key);
    }
  });
  return {};
}

CommandRows commentOnDatabase(const CommentOnNamespace& command, CommandContext& context) {
  const Catalog& catalog = context.catalog();
  catalog.external().alterDatabase(
      catalog.normalize(command.name->to<ResolvedNamespace>().database()),
      [&](CatalogDatabase& database) { database.comment = command.comment; });
  return {};
}

/// All of a table's files are read in one way, so a partition may only note what changes nothing.
void setSerdeOfPartition(CatalogTable& table, const std::string& path,
                         const SetTableSerDeProperties& command) {
  if (command.serde && command.serde != table.hiveStorage->serde) {
    throw errors::notImplemented("a partition with another serde than its table's");
  }
  const FileTable files = fileTableOf(table);
  for (const auto& [key, value] : *command.properties) {
    const auto ofTable = files.options.find(key);
    if (files.format.starts_with("hive") && shapesHiveText(key) &&
        (ofTable == files.options.end() || ofTable->second != value)) {
      throw errors::notImplemented("a partition with another " + key + " than its table's");
    }
    entryOfPartition(table, path).options[key] = value;
  }
}

CommandRows setSerde(const SetTableSerDeProperties& command, CommandContext& context) {
  const auto& target = command.table->to<ResolvedTable>();
  const CatalogTable& table = alteredObject(command.table, false);
  if (!target.partitionKeys.empty()) {
    if (!table.hiveStorage) throw errors::partitionSerdeOfDataSourceTable(table.identifier);
    alterPartitions(target, context.catalog(), [&](CatalogTable& stored) {
      setSerdeOfPartition(stored, existingPartition(stored, target, context.conf()), command);
    });
    return {};
  }
  context.catalog().external().alterTable(table.identifier, [&](CatalogTable& stored) {
    if (command.serde) {
      if (!stored.hiveStorage) throw errors::serdeOfDataSourceTable(table.identifier);
      stored.hiveStorage->serde = *command.serde;
    }
    for (const auto& [key, value] : *command.properties) {
      std::erase_if(stored.options,
                    [&](const auto& option) { return absl::EqualsIgnoreCase(option.first, key); });
      stored.options[key] = value;
    }
    fitToFormat(stored);
  });
  return {};
}

/// No file moves. As in Spark, the partitions that a table has stay where they are.
CommandRows setLocation(const SetTableLocation& command, CommandContext& context) {
  const Catalog& catalog = context.catalog();
  const SqlConf& conf = context.conf();
  const auto& target = command.table->to<ResolvedTable>();
  const TableIdentifier& name = target.table->identifier;
  const bool ofPartition = !target.partitionKeys.empty();
  const std::string location = resolveLocation(
      command.location, ofPartition ? target.table->location
                                    : catalog.external().getDatabase(name.database).location);
  resolvePath(location, conf);
  if (ofPartition) {
    alterPartitions(target, catalog, [&](CatalogTable& table) {
      const std::string path = existingPartition(table, target, conf);
      keepPartitionAt(table, location, target, conf);
      relocatePartition(table, path, path, location, conf);
    });
    return {};
  }
  catalog.external().alterTable(name, [&](CatalogTable& table) {
    if (location == table.location) return;
    std::map<std::string, std::string> locations;
    for (const std::string& path : listPartitions(fileTableOf(table), {}, conf)) {
      locations[path] = locationOfPartition(table, path);
    }
    std::erase_if(table.partitions, [](const CatalogTablePartition& each) { return each.dropped; });
    table.location = location;
    for (const auto& [path, own] : locations) placePartition(table, path, own);
  });
  return {};
}

}  // namespace

std::vector<RunnableCommand> alterTableCommands() {
  return {RunnableCommand(renameTable),     RunnableCommand(setProperties),
          RunnableCommand(unsetProperties), RunnableCommand(commentOnDatabase),
          RunnableCommand(setSerde),        RunnableCommand(setLocation)};
}

}  // namespace cerium
