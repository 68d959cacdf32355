#include "sources/file_index.h"

#include <absl/strings/match.h>
#include <absl/strings/str_join.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <fnmatch.h>

#include <filesystem>
#include <ranges>
#include <set>

#include "base/hash.h"
#include "functions/function.h"
#include "sources/io/io_threads.h"
#include "sources/io/object_url.h"
#include "sources/location.h"
#include "sources/lru_cache.h"
#include "sources/modified_time_filter.h"
#include "sources/partition_paths.h"
#include "sources/path_mapping.h"
#include "sources/source_errors.h"

namespace cerium {
namespace {

namespace fs = std::filesystem;

constexpr size_t kCachedIndexBytes = 64 << 20;
/// With its path, and its share of a partition.
constexpr size_t kIndexBytesPerFile = 400;

/// A folder that holds files, and what its path says.
struct LeafFolder {
  std::string path;
  std::vector<DataFile> files;
  /// Outermost first.
  std::vector<PartitionName> names;
  /// What is left of its path above those names.
  fs::path base;
};

using LeafFolders = std::vector<LeafFolder>;

uint64_t fingerprintOf(const std::vector<DataFile>& files) {
  uint64_t fingerprint = 0;
  for (const DataFile& file : files) {
    fingerprint = combineHashes(fingerprint, hashBytes(file.path) + file.size);
  }
  return fingerprint;
}

/// `key` must tell apart all that `build` reads. An index of objects is not kept, for it holds the
/// credentials of whoever listed them.
FileIndexPtr cachedIndex(const std::string& key, bool isRemote,
                         absl::FunctionRef<FileIndex()> build) {
  static LruCache<const FileIndex> cache(kCachedIndexBytes);
  if (FileIndexPtr known = isRemote ? nullptr : cache.find(key)) return known;
  auto index = std::make_shared<FileIndex>(build());
  index->fingerprint = fingerprintOf(index->files);
  if (isRemote) return index;
  cache.insert(key, index, kIndexBytesPerFile * (index->files.size() + index->partitions.size()));
  return index;
}

std::vector<std::optional<std::string>> textsOf(const LeafFolders& leaves, size_t column) {
  std::vector<std::optional<std::string>> texts;
  for (const LeafFolder& leaf : leaves) texts.push_back(leaf.names[column].value);
  return texts;
}

FileIndex partitionedIndex(const LeafFolders& leaves, Schema columns, const SqlConf& conf) {
  FileIndex index{.partitionSchema = std::move(columns)};
  for (const LeafFolder& leaf : leaves) {
    index.partitions.push_back({{}, leaf.path, index.files.size(), leaf.files.size()});
    index.files.append_range(leaf.files);
  }
  for (size_t column = 0; column < index.partitionSchema.size(); ++column) {
    std::vector<Value> values = parsePartitionValues(
        index.partitionSchema[column], textsOf(leaves, column), conf.get(conf::kSessionTimeZone));
    for (size_t i = 0; i < leaves.size(); ++i) {
      index.partitions[i].values.push_back(std::move(values[i]));
    }
  }
  return index;
}

FileIndex flatIndex(const LeafFolders& leaves) {
  FileIndex index;
  for (const LeafFolder& leaf : leaves) index.files.append_range(leaf.files);
  index.partitions.push_back({.numFiles = index.files.size()});
  return index;
}

/// Reads names upwards from the folder, until `top` or the end of a run of `column=value`.
void readPartitionNames(const fs::path& folder, const fs::path& top, LeafFolder& leaf) {
  fs::path current = folder;
  for (; current != top && current.has_filename(); current = current.parent_path()) {
    std::optional<PartitionName> name = parsePartitionName(current.filename().native());
    if (!name && !leaf.names.empty()) break;
    if (!name) continue;
    if (name->column.empty() || name->value == "")
      throw errors::emptyPartitionName(current.native());
    leaf.names.insert(leaf.names.begin(), *std::move(name));
  }
  leaf.base = leaf.names.empty() ? folder : current;
}

void checkSameColumns(const LeafFolder& first, const LeafFolder& other) {
  const auto columnsOf = [](const LeafFolder& leaf) {
    return absl::StrJoin(leaf.names, ", ",
                         [](std::string* out, const PartitionName& name) { *out += name.column; });
  };
  if (!absl::EqualsIgnoreCase(columnsOf(first), columnsOf(other))) {
    throw errors::conflictingPartitionColumnNames(first.files.front().path, columnsOf(first),
                                                  other.files.front().path, columnsOf(other));
  }
}

class Discovery {
 public:
  Discovery(const SourceOptions& options, const Schema& userSchema, const SqlConf& conf)
      : isRecursive_(options.flag("recursiveFileLookup")),
        globFilter_(options.get("pathGlobFilter").value_or("*")),
        basePath_(options.get("basePath").transform([&](const std::string& path) {
          return resolvePath(path, conf);
        })),
        userSchema_(userSchema),
        conf_(conf) {
    if (globFilter_.contains('{')) throw errors::notImplemented("a pathGlobFilter with braces");
  }

  ListingDepth depth() const { return isRecursive_ ? ListingDepth::kAll : ListingDepth::kTable; }

  std::string key() const {
    return fmt::format("{} {:?} {:?} {} {} {} {} {}", isRecursive_, globFilter_,
                       basePath_.value_or(""), conf_.get(conf::kCaseSensitive),
                       conf_.get(conf::kPartitionTypeInference), conf_.get(conf::kSessionTimeZone),
                       conf_.get(conf::kTimestampType), DataType::structOf(userSchema_).sql());
  }

  FileIndex discover(const std::vector<FolderTreePtr>& trees) const {
    LeafFolders leaves;
    for (const FolderTreePtr& tree : trees) addLeaves(*tree, leaves);
    if (isRecursive_) return flatIndex(leaves);

    const auto isPlain = [](const LeafFolder& leaf) { return leaf.names.empty(); };
    if (std::ranges::all_of(leaves, isPlain)) {
      std::erase_if(leaves, [](const LeafFolder& leaf) { return !leaf.path.empty(); });
      return flatIndex(leaves);
    }
    for (const LeafFolder& leaf : leaves) {
      if (leaf.base == leaves.front().base) continue;
      throw errors::conflictingDirectoryStructures(leaves.front().base.native(),
                                                   leaf.base.native());
    }
    std::erase_if(leaves, isPlain);
    for (const LeafFolder& leaf : leaves) checkSameColumns(leaves.front(), leaf);
    Schema columns;
    for (size_t i = 0; i < leaves.front().names.size(); ++i) columns.push_back(columnOf(leaves, i));
    return partitionedIndex(leaves, std::move(columns), conf_);
  }

 private:
  void addLeaves(const FolderTree& tree, LeafFolders& leaves) const {
    const fs::path root(tree.root);
    const fs::path top = basePath_.value_or(tree.root);
    if (!isRecursive_ && std::ranges::mismatch(top, root).in1 != top.end()) {
      throw errors::wrongBasePath(top.native(), tree.root);
    }
    for (const Folder& folder : tree.folders) {
      LeafFolder leaf{folder.path, folder.files};
      std::erase_if(leaf.files, [&](const DataFile& file) {
        return fnmatch(globFilter_.c_str(), fs::path(file.path).filename().c_str(), 0) != 0;
      });
      if (leaf.files.empty()) continue;
      if (!isRecursive_) {
        readPartitionNames(folder.path.empty() ? root : root / folder.path, top, leaf);
      }
      leaves.push_back(std::move(leaf));
    }
  }

  StructField columnOf(const LeafFolders& leaves, size_t column) const {
    const std::string& name = leaves.front().names[column].column;
    for (const StructField& field : userSchema_) {
      if (sameColumnName(field.name, name, conf_))
        return {field.name, field.type, true, field.metadata};
    }
    if (!conf_.get(conf::kPartitionTypeInference)) return {name, kStringType};
    const DataType type = inferPartitionType(textsOf(leaves, column));
    return {name, type == kTimestampType ? EvalContext::from(conf_).timestampType() : type};
  }

  bool isRecursive_;
  std::string globFilter_;
  std::optional<std::string> basePath_;
  const Schema& userSchema_;
  const SqlConf& conf_;
};

/// Nothing unless the path has a folder for each column, in order.
std::optional<std::vector<PartitionName>> namesFor(const Schema& columns, const fs::path& path) {
  std::vector<PartitionName> names;
  for (const fs::path& part : path) {
    std::optional<PartitionName> name = parsePartitionName(part.native());
    if (!name || names.size() == columns.size() ||
        !absl::EqualsIgnoreCase(name->column, columns[names.size()].name)) {
      return std::nullopt;
    }
    names.push_back(*std::move(name));
  }
  return names.size() == columns.size() ? std::optional(names) : std::nullopt;
}

DataType partitionStructOf(const FileTable& table) {
  return DataType::structOf(Schema(std::from_range, table.partitionColumns())).asNullable();
}

/// Whether the files of a partition's inner folders are its own too.
bool hasDeepPartitions(const FileTable& table) {
  return table.numPartitionColumns > 0 && SourceOptions(table.options).flag("recursiveFileLookup");
}

}  // namespace

bool sameColumnName(std::string_view left, std::string_view right, const SqlConf& conf) {
  return left == right || (absl::EqualsIgnoreCase(left, right) && !conf.get(conf::kCaseSensitive));
}

FileIndexPtr discoverFiles(std::span<const std::string> paths, const SourceOptions& options,
                           const Schema& userSchema, const SqlConf& conf) {
  const Discovery discovery(options, userSchema, conf);
  const ModifiedTimeFilter modified(options, conf);
  std::vector<Location> roots;
  for (const std::string& path : paths) {
    for (Location& root : Location(uriOf(path), conf, options.all()).expandGlob()) {
      if (root.path() == path || !isHiddenName(root.name())) roots.push_back(std::move(root));
    }
  }
  std::vector<FolderTreePtr> trees(roots.size());
  const auto list = [&](size_t i) { trees[i] = roots[i].listTree(discovery.depth(), &modified); };
  const bool isRemote = std::ranges::any_of(roots, &Location::isRemote);
  if (isRemote) {
    ioThreads().parallelFor(roots.size(), list);
  } else {
    for (size_t i = 0; i < roots.size(); ++i) list(i);
  }
  uint64_t fingerprint = 0;
  for (const FolderTreePtr& tree : trees)
    fingerprint = combineHashes(fingerprint, tree->fingerprint);
  return cachedIndex(fmt::format("path {} {}", fingerprint, discovery.key()), isRemote,
                     [&] { return discovery.discover(trees); });
}

FileIndexPtr indexTable(const FileTable& table, const FolderTree& tree, const SqlConf& conf) {
  const DataType columns = partitionStructOf(table);
  const bool isDeep = hasDeepPartitions(table);
  std::set<std::string> leftOut(std::from_range, table.partitionLocations | std::views::keys);
  leftOut.insert_range(table.borrowedFolders());
  const std::string key = fmt::format("table {} {} {} {} {}", tree.fingerprint, isDeep,
                                      conf.get(conf::kSessionTimeZone), columns.sql(), leftOut);
  return cachedIndex(key, isObjectUrl(tree.root), [&] {
    LeafFolders leaves;
    for (const Folder& folder : tree.folders) {
      if (leftOut.contains(folder.path)) continue;
      if (auto names = namesFor(columns.fields(), folder.path)) {
        leaves.push_back({folder.path, folder.files, *std::move(names)});
      } else if (isDeep && !leaves.empty() && folder.path.starts_with(leaves.back().path + "/")) {
        leaves.back().files.append_range(folder.files);
      }
    }
    return columns.fields().empty() ? flatIndex(leaves)
                                    : partitionedIndex(leaves, columns.fields(), conf);
  });
}

std::vector<Partition> relocatedPartitions(const FileTable& table, const SqlConf& conf) {
  if (table.partitionLocations.empty()) return {};
  const DataType columns = partitionStructOf(table);
  LeafFolders leaves;
  for (const auto& [path, location] : table.partitionLocations) {
    auto names = namesFor(columns.fields(), path);
    if (location && names) leaves.push_back({.path = path, .names = *std::move(names)});
  }
  return partitionedIndex(leaves, columns.fields(), conf).partitions;
}

FileIndexPtr completeIndex(FileIndexPtr index, const FileTable& table, const SqlConf& conf) {
  std::vector<Partition> relocated = relocatedPartitions(table, conf);
  if (relocated.empty() && table.existenceDefaults.empty()) return index;
  auto whole = std::make_shared<FileIndex>(*index);
  whole->existenceDefaults = table.existenceDefaults;
  const bool isDeep = hasDeepPartitions(table);
  for (Partition& partition : relocated) {
    const FolderTreePtr tree =
        Location(*table.partitionLocations.at(partition.path), conf, table.options)
            .listTree(isDeep ? ListingDepth::kAll : ListingDepth::kTable);
    partition.firstFile = whole->files.size();
    for (const Folder& folder : tree->folders) {
      if (isDeep || folder.path.empty()) whole->files.append_range(folder.files);
    }
    partition.numFiles = whole->files.size() - partition.firstFile;
    whole->partitions.push_back(std::move(partition));
  }
  whole->fingerprint = fingerprintOf(whole->files);
  return whole;
}

}  // namespace cerium
