// LOAD DATA.

#include "catalyst/catalog/alter_errors.h"
#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/plans/alter_commands.h"
#include "commands/alter_commands.h"
#include "commands/partition_entries.h"
#include "sources/file_listing.h"
#include "sources/file_table_partitions.h"
#include "sources/path_mapping.h"
#include "sources/source_errors.h"

namespace cerium {
namespace {

std::vector<Location> loadedRoots(const std::string& path, const SqlConf& conf) try {
  return Location(path, conf).expandGlob();
} catch (const Error& error) {
  if (error.condition() != "PATH_NOT_FOUND") throw;
  throw errors::loadPathNotFound(path);
}

/// The path names files, or folders of files. Hidden ones are passed over.
std::vector<Location> filesToLoad(const LoadData& command, const CatalogTable& table,
                                  const SqlConf& conf) {
  std::vector<Location> files;
  for (const Location& root : loadedRoots(command.path, conf)) {
    if (root.path() != resolvePath(command.path, conf) && isHiddenName(root.name())) continue;
    const FolderTreePtr tree = root.listTree(ListingDepth::kAll);
    for (const Folder& folder : tree->folders) {
      if (!folder.path.empty() && !folder.files.empty()) {
        throw errors::failedWrite(table.location,
                                  "LOAD DATA takes no folder within a folder, such as that of " +
                                      folder.files.front().path);
      }
      for (const DataFile& file : folder.files) files.emplace_back(uriOf(file.path), conf);
    }
  }
  // An overwrite would only empty the table.
  if (files.empty()) throw errors::loadPathNotFound(command.path);
  return files;
}

/// LOCAL copies the files. Without it they move.
CommandRows loadData(const LoadData& command, CommandContext& context) {
  const auto& target = command.table->to<ResolvedTable>();
  const CatalogTable& table = *target.table;
  if (!table.hiveStorage) throw errors::loadIntoDataSourceTable(table.identifier);
  if (table.partitionColumnNames.empty()) {
    if (!target.partitionKeys.empty())
      throw errors::notAPartitionColumn(table.identifier, target.partitionKeys.front());
  } else if (target.partitionKeys.empty()) {
    throw errors::loadWithoutPartition(table.identifier);
  } else if (target.numPartitionValues() != table.partitionColumnNames.size()) {
    throw errors::loadWithPartialPartition(table.identifier);
  }
  const WriteRequest request{
      .mode = command.isOverwrite ? WriteMode::kOverwrite : WriteMode::kAppend,
      .staticPartitions = target.partitionSpec};
  const std::vector<std::string> written =
      loadFiles(fileTableOf(table), request, filesToLoad(command, table, context.conf()),
                command.isLocal, context.conf());
  recordWrite(table, request, written, context.catalog());
  return {};
}

}  // namespace

std::vector<RunnableCommand> loadCommands() { return {RunnableCommand(loadData)}; }

}  // namespace cerium
