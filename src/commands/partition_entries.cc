#include "commands/partition_entries.h"

#include <fmt/format.h>

#include <ranges>

#include "base/log.h"
#include "catalog/folders.h"
#include "catalog/locations.h"
#include "catalyst/catalog/alter_errors.h"
#include "catalyst/catalog/catalog_errors.h"
#include "sources/partition_paths.h"
#include "sources/replaced_files.h"

namespace cerium {
namespace {

std::string defaultLocationOf(const CatalogTable& table, const std::string& path) {
  return resolveLocation(path, table.location);
}

void hideFolder(CatalogTable& table, const std::string& path, const SqlConf& conf) {
  if (isRelocated(table, path) || !hasPartitionFolder(table, path, conf)) return;
  entryOfPartition(table, path) = {.path = path, .dropped = true};
}

/// A partition in its own folder needs a location only while another shares that folder.
void releaseUnsharedFolders(CatalogTable& table) {
  for (const CatalogTablePartition& entry : table.partitions) {
    const std::string own = defaultLocationOf(table, entry.path);
    if (entry.location == own) placePartition(table, entry.path, own);
  }
}

}  // namespace

void checkPartitionClause(const ResolvedTable& target) {
  const CatalogTable& table = *target.table;
  if (table.partitionColumnNames.empty()) throw errors::noPartitionsToAlter(table.identifier);
  for (const auto& [column, value] :
       std::views::zip(table.partitionColumnNames, target.partitionSpec)) {
    if (value && !value->isNull() && value->type().isString() && value->asBytes().empty()) {
      throw errors::emptyPartitionValue(column);
    }
  }
}

void alterPartitions(const ResolvedTable& target, const Catalog& catalog,
                     absl::FunctionRef<void(CatalogTable&)> change) {
  checkPartitionClause(target);
  const CatalogTable& analyzed = *target.table;
  catalog.external().alterTable(analyzed.identifier, [&](CatalogTable& table) {
    // Another table may have taken the name since the statement was analyzed.
    if (toSchema(table.partitionColumns()) != toSchema(analyzed.partitionColumns())) {
      throw errors::tableIsGone(analyzed.identifier);
    }
    change(table);
    releaseUnsharedFolders(table);
  });
}

std::string pathOfNewPartition(const ResolvedTable& target, const SqlConf& conf) {
  checkPartitionClause(target);
  const CatalogTable& table = *target.table;
  if (target.numPartitionValues() != table.partitionColumnNames.size())
    throw errors::incompletePartitionSpec(table);
  return partitionPath(toSchema(table.partitionColumns()), valuesOf(target.partitionSpec),
                       conf.get(conf::kSessionTimeZone));
}

std::string existingPartition(const CatalogTable& table, const ResolvedTable& target,
                              const SqlConf& conf) {
  std::string path = pathOfNewPartition(target, conf);
  // Another program may have spelt a value differently.
  const std::vector<std::string> paths =
      listPartitions(fileTableOf(table), target.partitionSpec, conf);
  if (paths.empty()) throw errors::partitionNotFound(table.identifier);
  return std::ranges::contains(paths, path) ? path : paths.front();
}

const CatalogTablePartition* findPartitionEntry(const CatalogTable& table,
                                                const std::string& path) {
  const auto found =
      std::ranges::lower_bound(table.partitions, path, {}, &CatalogTablePartition::path);
  return found != table.partitions.end() && found->path == path ? &*found : nullptr;
}

CatalogTablePartition& entryOfPartition(CatalogTable& table, const std::string& path) {
  const auto found =
      std::ranges::lower_bound(table.partitions, path, {}, &CatalogTablePartition::path);
  if (found != table.partitions.end() && found->path == path) return *found;
  return *table.partitions.insert(found, {.path = path});
}

bool isRelocated(const CatalogTable& table, const std::string& path) {
  const CatalogTablePartition* entry = findPartitionEntry(table, path);
  return entry != nullptr && entry->location && !entry->dropped;
}

std::string locationOfPartition(const CatalogTable& table, const std::string& path) {
  return isRelocated(table, path) ? *findPartitionEntry(table, path)->location
                                  : defaultLocationOf(table, path);
}

bool isManagedPartition(const CatalogTable& table, const std::string& path) {
  return table.type == CatalogTableType::kManaged && !isRelocated(table, path);
}

bool hasPartitionFolder(const CatalogTable& table, const std::string& path, const SqlConf& conf) {
  return Location(locationOfPartition(table, path), conf, table.options).exists();
}

bool wasAdded(const CatalogTable& table, const std::string& path, const SqlConf& conf) {
  if (isRelocated(table, path)) return true;
  const CatalogTablePartition* entry = findPartitionEntry(table, path);
  if ((entry != nullptr && entry->dropped) || !hasPartitionFolder(table, path, conf)) return false;
  const Location folder(locationOfPartition(table, path), conf, table.options);
  return isVacant(folder) ||
         (isManagedPartition(table, path) && !folder.child("_SUCCESS").exists());
}

void placePartition(CatalogTable& table, const std::string& path, const std::string& location) {
  CatalogTablePartition& entry = entryOfPartition(table, path);
  entry.dropped = false;
  entry.location.reset();
  // A folder that is another partition's location counts for its own only if that says so too.
  if (location != defaultLocationOf(table, path) ||
      std::ranges::contains(table.partitions, location, &CatalogTablePartition::location)) {
    entry.location = location;
  }
}

void keepPartitionAt(CatalogTable& table, const std::string& location,
                     const ResolvedTable& borrower, const SqlConf& conf) {
  const std::optional<std::string> path = relativeLocation(location, table.location);
  if (!path || !path->contains('=') || isRelocated(table, *path)) return;
  if (*path == pathOfNewPartition(borrower, conf)) return;
  const auto isAmong = [&](const PartitionSpec& spec) {
    return std::ranges::contains(listPartitions(fileTableOf(table), spec, conf), *path);
  };
  // `month=01` is the borrower's own folder if its month is 1.
  if (!isAmong({}) || isAmong(borrower.partitionSpec)) return;
  if (wasAdded(table, *path, conf)) {
    entryOfPartition(table, *path).location = location;
  } else {
    logWarning(fmt::format(
        "The folder {} of {} is now another partition's location, and no longer a partition by "
        "its name. To have both, add it with ADD PARTITION.",
        *path, table.identifier.quoted()));
  }
}

void forgetPartition(CatalogTable& table, const std::string& path, const SqlConf& conf) {
  const std::optional<std::string> inner =
      relativeLocation(locationOfPartition(table, path), table.location);
  entryOfPartition(table, path) = {.path = path};
  hideFolder(table, path, conf);
  if (inner && inner->contains('=')) hideFolder(table, *inner, conf);
}

void relocatePartition(CatalogTable& table, const std::string& from, const std::string& to,
                       const std::string& location, const SqlConf& conf) {
  CatalogTablePartition entry = entryOfPartition(table, from);
  entry.path = to;
  forgetPartition(table, from, conf);
  entryOfPartition(table, to) = std::move(entry);
  placePartition(table, to, location);
}

void recordWrite(const CatalogTable& table, const WriteRequest& request,
                 const std::vector<std::string>& written, const Catalog& catalog) {
  std::vector<std::string> revived;
  for (const std::string& path : written) {
    const CatalogTablePartition* entry = findPartitionEntry(table, path);
    if (entry != nullptr && entry->dropped) revived.push_back(path);
  }
  std::vector<std::string> emptied;
  if (request.mode == WriteMode::kOverwrite) {
    for (const Partition& partition : relocatedPartitions(fileTableOf(table), catalog.conf())) {
      if (matchesSpec(partition, request.staticPartitions) &&
          !std::ranges::contains(written, partition.path)) {
        emptied.push_back(partition.path);
      }
    }
  }
  if (revived.empty() && emptied.empty()) return;
  catalog.external().alterTable(table.identifier, [&](CatalogTable& stored) {
    for (const std::string& path : emptied) forgetPartition(stored, path, catalog.conf());
    for (const std::string& path : revived) entryOfPartition(stored, path).dropped = false;
  });
}

}  // namespace cerium
