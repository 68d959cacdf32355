#include "sources/location.h"

#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>

#include <algorithm>
#include <ranges>

#include "sources/file_table_glob.h"
#include "sources/io/local_file_system.h"
#include "sources/io/object_url.h"
#include "sources/modified_time_filter.h"
#include "sources/object_listing.h"
#include "sources/path_mapping.h"
#include "sources/source_errors.h"

namespace cerium {
namespace {

namespace fs = std::filesystem;

/// A key such as `a//b` is no path in Hadoop, which cannot read it.
bool isProperPath(std::string_view relative) {
  const std::vector<std::string_view> names = absl::StrSplit(relative, '/');
  return std::ranges::none_of(
      names, [](std::string_view name) { return name.empty() || name == "." || name == ".."; });
}

template <class Settings>
bool haveSameStoreKeys(const Settings& left, const Settings& right) {
  const auto ofStores =
      std::views::filter([](const auto& entry) { return entry.first.contains("fs.s3a."); });
  return std::ranges::equal(left | ofStores, right | ofStores);
}

}  // namespace

Location::Location(std::string_view path, const SqlConf& conf,
                   const std::map<std::string, std::string>& options)
    : path_(resolvePath(path, conf)),
      remote_(isObjectUrl(path_) ? FileSystem::of(path_, conf, options) : nullptr) {}

Location Location::ofLocalPath(const fs::path& absolute) { return Location().withPath(absolute); }

Location Location::withPath(std::string path) const {
  Location other;
  other.path_ = std::move(path);
  other.remote_ = remote_;
  return other;
}

const FileSystem& Location::files() const {
  static const FileSystemPtr kDisks = makeLocalFileSystem(SqlConf());
  return remote_ ? *remote_ : *kDisks;
}

Location Location::child(std::string_view relative) const {
  return withPath(relative.empty() ? path_ : joinPath(path_, relative));
}

std::optional<FileStatus> Location::status() const {
  if (matched_) return matched_;
  if (std::error_code unreachable; !remote_ && !fs::exists(path_, unreachable)) return std::nullopt;
  return files().status(path_);
}

bool Location::isFolder() const { return status().value_or(FileStatus()).isFolder; }

bool Location::isGlob() const {
  if (!remote_) return isGlobLocation(path_);
  return hasWildcards(path_) && !exists() && !matchObjects(*remote_, path_).empty();
}

std::vector<FileStatus> Location::listEntries() const {
  std::vector<FileStatus> entries = files().listAll(path_);
  const size_t prefixSize = joinPath(path_, "").size();
  for (FileStatus& entry : entries) entry.path.erase(0, prefixSize);
  std::erase_if(entries, [](const FileStatus& entry) { return !isProperPath(entry.path); });
  return entries;
}

std::vector<Location> Location::expandGlob() const {
  std::vector<Location> matches;
  if (!remote_) {
    for (std::string& path : cerium::expandGlob(path_))
      matches.push_back(withPath(std::move(path)));
    return matches;
  }
  for (FileStatus& match : matchObjects(*remote_, path_)) {
    matches.push_back(withPath(match.path));
    matches.back().matched_ = std::move(match);
  }
  if (matches.empty()) throw errors::pathNotFound(path_);
  return matches;
}

FolderTreePtr Location::listTree(ListingDepth depth, const ModifiedTimeFilter* filter) const {
  if (!remote_) {
    const FolderTreePtr tree = cerium::listTree(path_, depth);
    return filter ? filter->apply(tree) : tree;
  }
  std::vector<FileStatus> entries;
  if (!matched_ || matched_->isFolder) entries = listEntries();
  if (!entries.empty()) return treeOfEntries(*this, entries, depth, filter);
  std::optional<FileStatus> own = status();
  if (!own) return std::make_shared<FolderTree>(path_);
  if (own->isFolder) return treeOfEntries(*this, {}, depth, filter);
  own->path = name();
  return treeOfEntries(withPath(path_.substr(0, path_.rfind('/'))), {&*own, 1}, depth, filter);
}

std::string uriOf(std::string_view path) {
  if (!absl::ConsumePrefix(&path, "file:") && !path.starts_with('/')) return std::string(path);
  if (path.starts_with("///")) path.remove_prefix(2);
  return std::string("file:").append(path);
}

fs::path realPathOf(const std::string& path) {
  if (isObjectUrl(path)) return "s3" + path.substr(path.find(':'));
  std::error_code error;
  const fs::path real = fs::weakly_canonical(path, error);
  return error ? fs::path(path) : real;
}

bool reachesSameStores(const SqlConf& left, const SqlConf& right) {
  return haveSameStoreKeys(left.all(), right.all());
}

bool reachesSameStores(const std::map<std::string, std::string>& left,
                       const std::map<std::string, std::string>& right) {
  return haveSameStoreKeys(left, right);
}

}  // namespace cerium
