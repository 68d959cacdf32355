#include "sources/replaced_files.h"

#include <absl/container/flat_hash_set.h>
#include <absl/strings/match.h>
#include <fmt/format.h>
#include <fnmatch.h>

#include "sources/commit/table_lock.h"
#include "sources/file_format.h"
#include "sources/partition_paths.h"
#include "sources/path_mapping.h"
#include "sources/source_errors.h"

namespace cerium {
namespace {

namespace fs = std::filesystem;

/// Whether a hidden entry only describes the data files beside it.
bool describesDataFiles(std::string_view name) {
  return name.ends_with(".crc") || name == "_metadata" || name == "_common_metadata";
}

/// Whether a hidden entry is one that Spark's writers leave, or Cerium's.
bool isLeftByWriters(std::string_view name) {
  return describesDataFiles(name) || name == "_SUCCESS" || name == "_temporary" ||
         name == kStagingFolder || name.starts_with(".cerium-");
}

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

/// Tells a table's partitions and data files from whatever else lies among them.
class Ownership {
 public:
  Ownership(const FileTable& table, const SqlConf& conf)
      : root_(localPathOf(table.location, conf)),
        partitionColumns_(table.partitionColumns()),
        format_(lookUpFormat(table.format, SourceOptions(table.options), conf)),
        globFilter_(SourceOptions(table.options).get("pathGlobFilter").value_or("*")) {}

  /// Raises unless all that is visible at and below these paths is the table's.
  void check(const StagedWrite::Paths& paths) const {
    for (const fs::path& path : paths) {
      if (isHiddenName(path.filename().native())) continue;
      const bool isFolder = fs::is_directory(root_ / path);
      if (!(isFolder ? isPartition(path) : isDataFile(path))) {
        throw errors::failedWrite(
            root_.native(),
            fmt::format("that would remove '{}', which is no partition or {} file of the table. "
                        "Move it away, or give the table a folder of its own",
                        path.native(), format_->name()));
      }
      if (isFolder) check(contentsOf(root_, path));
    }
  }

 private:
  static size_t depthOf(const fs::path& path) { return std::ranges::distance(path) - 1; }

  bool isPartition(const fs::path& path) const {
    const std::optional<PartitionName> name = parsePartitionName(path.filename().native());
    return name && depthOf(path) < partitionColumns_.size() &&
           absl::EqualsIgnoreCase(name->column, partitionColumns_[depthOf(path)].name);
  }

  bool isDataFile(const fs::path& path) const {
    return depthOf(path) == partitionColumns_.size() && fs::is_regular_file(root_ / path) &&
           fnmatch(globFilter_.c_str(), path.filename().c_str(), 0) == 0 &&
           format_->recognizes({root_ / path});
  }

  fs::path root_;
  std::span<const StructField> partitionColumns_;
  FileFormatPtr format_;
  std::string globFilter_;
};

StagedWrite::Paths overwrittenPaths(const FileTable& table, const WriteRequest& request,
                                    const std::vector<std::string>& written, const SqlConf& conf) {
  const std::string root = localPathOf(table.location, conf);
  const bool isDynamic = request.mode == WriteMode::kOverwriteDynamic;
  if (table.numPartitionColumns == 0 || (!isDynamic && valuesOf(request.staticPartitions).empty() &&
                                         table.partitionLocations.empty())) {
    return contentsOf(root, {});
  }
  // Another writer may have spelt a value differently, so folders are compared by their values.
  const absl::flat_hash_set<std::string> writtenPaths(written.begin(), written.end());
  const std::string timeZone = conf.get(conf::kSessionTimeZone);
  const FileIndexPtr index = indexTable(table, *listLockedTree(root), conf);
  StagedWrite::Paths replaced;
  for (const Partition& partition : index->partitions) {
    if (isDynamic ? writtenPaths.contains(
                        partitionPath(table.partitionColumns(), partition.values, timeZone))
                  : matchesSpec(partition, request.staticPartitions)) {
      replaced.emplace_back(partition.path);
    }
  }
  // A partition that was dropped comes back with only its new rows.
  for (const std::string& path : written) {
    if (table.partitionLocations.contains(path) && fs::exists(fs::path(root) / path))
      replaced.emplace_back(path);
  }
  return replaced;
}

}  // namespace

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
  Ownership(table, conf).check(paths);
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
  Ownership(table, conf).check(paths);
  return paths;
}

void checkOwnership(const FileTable& table, const StagedWrite::Paths& paths, const SqlConf& conf) {
  Ownership(table, conf).check(paths);
}

bool ownsWholeFolder(const FileTable& table, const SqlConf& conf) try {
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
