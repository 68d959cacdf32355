#include "sources/commit/store_table.h"

#include <algorithm>

#include "sources/commit/store_commit.h"
#include "sources/commit/table_commit.h"
#include "sources/io/object_url.h"
#include "sources/path_mapping.h"
#include "sources/replaced_files.h"
#include "sources/replaced_objects.h"
#include "sources/source_errors.h"

namespace cerium {
namespace {

/// A folder that loses all its files would be gone, unless it gets a marker.
void addTruncation(const FileTable& table, const PartitionSpec& spec, const SqlConf& conf,
                   StoreCommit& commit) {
  const ReplacedObjects old(table, conf);
  const std::vector<std::string> partitions = old.partitionsMatching(spec);
  commit.remove(old.root(), old.contentsOf(partitions));
  for (const std::string& path : partitions) commit.addFolder(old.root().child(path));
}

}  // namespace

bool touchesObjectStore(const FileTable& table, const SqlConf& conf) {
  const auto isRemote = [&](const std::optional<std::string>& location) {
    return location && isObjectUrl(*location) && !isMappedPath(*location, conf);
  };
  return isRemote(table.location) ||
         std::ranges::any_of(table.partitionLocations | std::views::values, isRemote);
}

void checkStoreTarget(const Location& folder) {
  if (const std::optional<FileStatus> status = folder.status(); status && !status->isFolder) {
    throw errors::failedWrite(folder.path(), "it is a file, and not a folder");
  }
  if (folder.isGlob())
    throw errors::failedWrite(folder.path(), "it is a pattern, and not a folder");
}

std::vector<std::string> commitToStore(const FileTable& table, const WriteRequest& request,
                                       const std::filesystem::path& staged,
                                       std::vector<std::string> written, const SqlConf& conf) {
  StoreCommit commit;
  std::vector<std::string> relocated;
  std::vector<std::filesystem::path> elsewhere;
  for (const RelocatedChange& change : takeRelocatedChanges(table, request, written, conf)) {
    const FileTable own = table.relocated(change.path);
    if (change.replaces) addTruncation(own, {}, conf, commit);
    if (!change.stagedPath) continue;
    elsewhere.push_back(staged / *change.stagedPath);
    commit.addStaged(elsewhere.back(), Location(own.location, conf, own.options));
    relocated.push_back(change.path);
  }
  const Location root(table.location, conf, table.options);
  commit.addStaged(staged, root, elsewhere);
  if (request.mode != WriteMode::kAppend) {
    commit.remove(root, ReplacedObjects(table, conf).byWrite(request, written));
  }
  commit.run();
  written.append_range(relocated);
  return written;
}

void truncateInStore(const FileTable& table, const PartitionSpec& spec, const SqlConf& conf) {
  StoreCommit commit;
  addTruncation(table, spec, conf, commit);
  for (const Partition& partition : relocatedPartitions(table, conf)) {
    if (matchesSpec(partition, spec))
      addTruncation(table.relocated(partition.path), {}, conf, commit);
  }
  commit.run();
}

void removePartitionsInStore(const FileTable& table, std::span<const std::string> paths,
                             const SqlConf& conf) {
  const ReplacedObjects old(table, conf);
  StoreCommit commit;
  commit.addFolder(old.root());
  commit.remove(old.root(), old.wholeFolders(paths));
  commit.run();
}

}  // namespace cerium
