// ALTER TABLE ... ADD, DROP and RENAME PARTITION, and REPAIR TABLE.

#include <ranges>
#include <set>

#include "catalog/folders.h"
#include "catalog/locations.h"
#include "catalyst/catalog/alter_errors.h"
#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/plans/alter_commands.h"
#include "commands/alter_commands.h"
#include "commands/partition_entries.h"
#include "sources/file_table_partitions.h"
#include "sources/replaced_files.h"

namespace cerium {
namespace {

CommandRows addPartitions(const AddPartitions& command, CommandContext& context) {
  const SqlConf& conf = context.conf();
  alterPartitions(command.table->to<ResolvedTable>(), context.catalog(), [&](CatalogTable& table) {
    std::map<std::string, std::string> added;
    for (const auto& [partition, location] :
         std::views::zip(command.partitions, command.locations)) {
      const auto& target = partition->to<ResolvedTable>();
      const std::string path = pathOfNewPartition(target, conf);
      if (!wasAdded(table, path, conf)) {
        added[path] = resolveLocation(location.value_or(path), table.location);
        if (location) keepPartitionAt(table, added[path], target, conf);
      } else if (!command.ifNotExists) {
        throw errors::partitionAlreadyExists(table.identifier, path).at(partition->origin());
      }
    }
    // One may be added at the folder of another, which then shows only in the second round.
    for (const auto& [path, location] : added) placePartition(table, path, location);
    std::vector<std::string> folders;
    for (const auto& [path, location] : added) {
      placePartition(table, path, location);
      if (isRelocated(table, path)) {
        createFolder(Location(location, conf, table.options));
      } else if (!hasPartitionFolder(table, path, conf)) {
        folders.push_back(path);
      }
    }
    createPartitionFolders(fileTableOf(table), folders, conf);
  });
  return {};
}

std::set<std::string> partitionsToDrop(const DropPartitions& command, const CatalogTable& table,
                                       const SqlConf& conf) {
  std::set<std::string> paths;
  for (const PlanPtr& clause : command.partitions) {
    const auto& target = clause->to<ResolvedTable>();
    checkPartitionClause(target);
    const std::vector<std::string> matches =
        listPartitions(fileTableOf(table), target.partitionSpec, conf);
    if (matches.empty() && !command.ifExists)
      throw errors::partitionNotFound(table.identifier).at(clause->origin());
    paths.insert_range(matches);
  }
  return paths;
}

/// One commit drops them all: that of the table's folder if all are folders to remove, and else
/// that of the catalog, after which those folders go.
CommandRows dropPartitions(const DropPartitions& command, CommandContext& context) {
  const SqlConf& conf = context.conf();
  const auto& target = command.table->to<ResolvedTable>();
  std::vector<std::string> folders;
  const auto removeFolders = [&](CatalogTable& table) {
    removePartitionFolders(fileTableOf(table), folders, conf);
    for (const std::string& path : std::exchange(folders, {})) forgetPartition(table, path, conf);
  };
  alterPartitions(target, context.catalog(), [&](CatalogTable& table) {
    const std::set<std::string> paths = partitionsToDrop(command, table, conf);
    std::ranges::copy_if(paths, std::back_inserter(folders),
                         [&](const std::string& path) { return isManagedPartition(table, path); });
    if (folders.size() == paths.size()) {
      removeFolders(table);
      return;
    }
    if (!folders.empty())
      checkOwnership(fileTableOf(table), {folders.begin(), folders.end()}, conf);
    for (const std::string& path : paths) forgetPartition(table, path, conf);
  });
  if (folders.empty()) return {};
  alterPartitions(target, context.catalog(), [&](CatalogTable& table) {
    std::erase_if(folders,
                  [&](const std::string& path) { return !entryOfPartition(table, path).dropped; });
    removeFolders(table);
  });
  return {};
}

/// Only a managed table's own folder moves. Any other partition keeps its location.
CommandRows renamePartition(const RenamePartitions& command, CommandContext& context) {
  const SqlConf& conf = context.conf();
  const auto& source = command.from->to<ResolvedTable>();
  const auto& target = command.to->to<ResolvedTable>();
  const std::string to = pathOfNewPartition(target, conf);
  alterPartitions(source, context.catalog(), [&](CatalogTable& table) {
    const std::string from = existingPartition(table, source, conf);
    const FileTable files = fileTableOf(table);
    if (!listPartitions(files, target.partitionSpec, conf).empty())
      throw errors::partitionAlreadyExists(table.identifier, to);
    std::string location = locationOfPartition(table, from);
    if (isManagedPartition(table, from)) {
      movePartitionFolder(files, from, to, conf);
      location = resolveLocation(to, table.location);
    }
    relocatePartition(table, from, to, location, conf);
  });
  return {};
}

/// New folders are partitions without it. It takes back those that were dropped, and drops those
/// whose locations are gone.
CommandRows repairTable(const RepairTable& command, CommandContext& context) {
  const auto& target = command.table->to<ResolvedTable>();
  if (target.table->partitionColumnNames.empty())
    throw errors::noPartitionsToRepair(target.table->identifier);
  if (target.table->partitions.empty()) return {};
  alterPartitions(target, context.catalog(), [&](CatalogTable& table) {
    if (command.enableDropPartitions) {
      for (const CatalogTablePartition& entry : std::vector(table.partitions)) {
        if (!hasPartitionFolder(table, entry.path, context.conf()))
          forgetPartition(table, entry.path, context.conf());
      }
    }
    if (command.enableAddPartitions) {
      std::erase_if(table.partitions,
                    [](const CatalogTablePartition& entry) { return entry.dropped; });
    }
  });
  return {};
}

}  // namespace

std::vector<RunnableCommand> partitionCommands() {
  return {RunnableCommand(addPartitions), RunnableCommand(dropPartitions),
          RunnableCommand(renamePartition), RunnableCommand(repairTable)};
}

}  // namespace cerium
