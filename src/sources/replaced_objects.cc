#include "sources/replaced_objects.h"

#include <algorithm>

#include "sources/io/io_threads.h"
#include "sources/object_listing.h"
#include "sources/replaced_files.h"

namespace cerium {
namespace {

/// The name in the folder by which an entry lies within it.
std::string_view nameIn(const std::string& folder, const FileStatus& entry) {
  const std::string_view rest =
      std::string_view(entry.path).substr(folder.empty() ? 0 : folder.size() + 1);
  return rest.substr(0, rest.find('/'));
}

}  // namespace

ReplacedObjects::ReplacedObjects(const FileTable& table, const SqlConf& conf)
    : table_(table), conf_(conf), ownership_(table, conf), entries_(root().listEntries()) {}

ReplacedObjects::Entries ReplacedObjects::byWrite(const WriteRequest& request,
                                                  const std::vector<std::string>& written) const {
  if (overwritesWholeTable(table_, request)) return contentsOf(std::array{std::string()});
  return wholeFolders(overwrittenPartitions(table_, *index(), request, written, conf_));
}

std::vector<std::string> ReplacedObjects::partitionsMatching(const PartitionSpec& spec) const {
  const FileIndexPtr listed = index();
  std::vector<std::string> paths;
  for (const Partition& partition : listed->partitions) {
    if (matchesSpec(partition, spec)) paths.push_back(partition.path);
  }
  return paths;
}

ReplacedObjects::Entries ReplacedObjects::contentsOf(std::span<const std::string> folders) const {
  Entries chosen;
  for (const std::string& folder : folders) {
    for (const FileStatus& entry : entriesIn(folder)) {
      const std::string_view name = nameIn(folder, entry);
      if (!isHiddenName(name) || describesDataFiles(name)) chosen.push_back(entry);
    }
  }
  return checked(std::move(chosen));
}

ReplacedObjects::Entries ReplacedObjects::wholeFolders(std::span<const std::string> folders) const {
  Entries chosen;
  for (const std::string& folder : folders) {
    chosen.push_back({.path = folder, .isFolder = true});
    chosen.append_range(entriesIn(folder));
  }
  return checked(std::move(chosen));
}

bool ReplacedObjects::ownsHiddenEntries() const {
  return std::ranges::all_of(entries_, [](const FileStatus& entry) {
    const std::string_view name = nameIn({}, entry);
    return !isHiddenName(name) || isLeftByWriters(name);
  });
}

FileIndexPtr ReplacedObjects::index() const {
  return indexTable(table_, *treeOfEntries(root(), entries_, ListingDepth::kTable, nullptr), conf_);
}

std::span<const FileStatus> ReplacedObjects::entriesIn(const std::string& folder) const {
  if (folder.empty()) return entries_;
  // `0` is the character after the slash.
  return {std::ranges::lower_bound(entries_, folder + "/", {}, &FileStatus::path),
          std::ranges::lower_bound(entries_, folder + "0", {}, &FileStatus::path)};
}

ReplacedObjects::Entries ReplacedObjects::checked(Entries entries) const {
  ioThreads().parallelFor(entries.size(), [&](size_t i) {
    const FileStatus& entry = entries[i];
    if (isHiddenPath(entry.path) || entry.path.ends_with("_$folder$")) return;
    if (entry.isFolder) {
      ownership_.checkFolder(entry.path);
    } else {
      ownership_.checkFile(entry.path, entry.size);
    }
  });
  return entries;
}

}  // namespace cerium
