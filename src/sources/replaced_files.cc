#include "sources/replaced_files.h"

#include <absl/container/flat_hash_set.h>

#include "sources/partition_paths.h"
#include "sources/path_mapping.h"
#include "sources/replaced_objects.h"

namespace cerium {
namespace {

namespace fs = std::filesystem;

/// All that a folder holds but the hidden entries, and those of them that describe its data files.
StagedWrite::Paths contentsOf(const fs::path& table, const fs::path& folder) {
  StagedWrite::Paths paths;
  for (const fs::directory_entry& entry : fs::directory_iterator(table / folder)) {
    const std::string name = entry.path().filename();
    if (!isHiddenName(name) || describesDataFiles(name)) {
      paths.push_back(folder / name);
    }
  }
  return paths;
}

/// Raises unless all that is visible at and below these paths is the table's.
void checkPaths(const TableOwnership& ownership, const StagedWrite::Paths& paths) {
  const fs::path root = ownership.root().path();
  for (const fs::path& path : paths) {
    if (isHiddenName(path.filename().native())) continue;
    if (fs::is_directory(root / path)) {
      ownership.checkFolder(path);
      checkPaths(ownership, contentsOf(root, path));
    } else {
      ownership.checkFile(path);
    }
  }
}

StagedWrite::Paths overwrittenPaths(const FileTable& table, const WriteRequest& request,
                                    const std::vector<std::string>& written, const SqlConf& conf) {
  const fs::path root = localPathOf(table.location, conf);
  if (overwritesWholeTable(table, request)) return contentsOf(root, {});
  const FileIndexPtr index = indexTable(table, *listLockedTree(root), conf);
  StagedWrite::Paths paths(std::from_range,
                           overwrittenPartitions(table, *index, request, written, conf));
  std::erase_if(paths, [&](const fs::path& path) { return !fs::exists(root / path); });
  return paths;
}

}  // namespace

bool overwritesWholeTable(const FileTable& table, const WriteRequest& request) {
  return table.numPartitionColumns == 0 ||
         (request.mode != WriteMode::kOverwriteDynamic &&
          valuesOf(request.staticPartitions).empty() && table.partitionLocations.empty());
}

std::vector<std::string> overwrittenPartitions(const FileTable& table, const FileIndex& index,
                                               const WriteRequest& request,
                                               const std::vector<std::string>& written,
                                               const SqlConf& conf) {
  const bool isDynamic = request.mode == WriteMode::kOverwriteDynamic;
  // Another writer may have spelt a value differently, so folders are compared by their values.
  const absl::flat_hash_set<std::string> writtenPaths(written.begin(), written.end());
  const std::string timeZone = conf.get(conf::kSessionTimeZone);
  std::vector<std::string> replaced;
  for (const Partition& partition : index.partitions) {
    if (isDynamic ? writtenPaths.contains(
                        partitionPath(table.partitionColumns(), partition.values, timeZone))
                  : matchesSpec(partition, request.staticPartitions)) {
      replaced.push_back(partition.path);
    }
  }
  // A partition that was dropped comes back with only its new rows.
  for (const std::string& path : written) {
    if (table.partitionLocations.contains(path)) replaced.push_back(path);
  }
  return replaced;
}

bool matchesSpec(const Partition& partition, const PartitionSpec& spec) {
  for (size_t i = 0; i < spec.size(); ++i) {
    if (!spec[i]) continue;
    // A folder's name does not tell these from NULL.
    const bool isDefault =
        spec[i]->isNull() ||
        (spec[i]->type().storage() == Storage::kString &&
         (spec[i]->asBytes().empty() || spec[i]->asBytes() == kDefaultPartitionName));
    if (isDefault ? !partition.values[i].isNull() : partition.values[i] != *spec[i]) return false;
  }
  return true;
}

std::vector<Value> valuesOf(const PartitionSpec& spec) {
  std::vector<Value> values;
  for (const std::optional<Value>& value : spec) {
    if (value) values.push_back(*value);
  }
  return values;
}

StagedWrite::Paths replacedByWrite(const FileTable& table, const WriteRequest& request,
                                   const std::vector<std::string>& written, const SqlConf& conf) {
  if (request.mode == WriteMode::kAppend) return {};
  StagedWrite::Paths paths = overwrittenPaths(table, request, written, conf);
  checkOwnership(table, paths, conf);
  return paths;
}

StagedWrite::Paths removedByTruncation(const FileTable& table, const PartitionSpec& spec,
                                       const SqlConf& conf) {
  const std::string root = localPathOf(table.location, conf);
  const FileIndexPtr index = indexTable(table, *listLockedTree(root), conf);
  StagedWrite::Paths paths;
  for (const Partition& partition : index->partitions) {
    if (matchesSpec(partition, spec)) paths.append_range(contentsOf(root, partition.path));
  }
  checkOwnership(table, paths, conf);
  return paths;
}

void checkOwnership(const FileTable& table, const StagedWrite::Paths& paths, const SqlConf& conf) {
  const TableOwnership ownership(table, conf);
  if (ownership.root().isRemote()) {
    ReplacedObjects(table, conf).wholeFolders(std::vector<std::string>(paths.begin(), paths.end()));
  } else {
    checkPaths(ownership, paths);
  }
}

bool ownsWholeFolder(const FileTable& table, const SqlConf& conf) try {
  if (Location(table.location, conf).isRemote()) {
    const ReplacedObjects objects(table, conf);
    objects.contentsOf(std::array{std::string()});
    return objects.ownsHiddenEntries();
  }
  const fs::path root = localPathOf(table.location, conf);
  checkOwnership(table, contentsOf(root, {}), conf);
  return std::ranges::all_of(fs::directory_iterator(root), [](const fs::directory_entry& entry) {
    const std::string name = entry.path().filename();
    return !isHiddenName(name) || isLeftByWriters(name);
  });
} catch (const std::exception&) {
  return false;
}

}  // namespace cerium
