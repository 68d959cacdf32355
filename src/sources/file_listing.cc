#include "sources/file_listing.h"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/strip.h>
#include <fmt/format.h>
#include <glob.h>
#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <filesystem>

#include "base/hash.h"
#include "sources/commit/table_lock.h"
#include "sources/input_file.h"
#include "sources/io/object_url.h"
#include "sources/lru_cache.h"
#include "sources/source_errors.h"

namespace cerium {
namespace {

namespace fs = std::filesystem;

/// A folder that changed as lately as this may change again within the same tick of its file
/// system's clock, which would not show.
constexpr std::chrono::seconds kCoarsestClockTick{2};
constexpr size_t kCachedTreeBytes = 64 << 20;

/// Adds the folder, and those inside it.
void listFolder(const fs::path& relative, ListingDepth depth, FolderTree& tree) {
  const fs::path absolute = relative.empty() ? fs::path(tree.root) : tree.root / relative;
  struct stat status{};
  if (stat(absolute.c_str(), &status) != 0) return;
  Folder folder{.path = relative, .inode = status.st_ino, .changedNanos = toNanos(status.st_ctim)};

  std::vector<std::string> inner;
  for (const fs::directory_entry& entry : fs::directory_iterator(absolute)) {
    std::string name = entry.path().filename();
    if (isHiddenName(name)) continue;
    if (entry.is_directory()) {
      inner.push_back(std::move(name));
    } else if (entry.is_regular_file()) {
      folder.files.push_back({entry.path(), entry.file_size()});
    }
  }
  if (depth == ListingDepth::kTable && relative.empty() && !folder.files.empty() &&
      std::ranges::none_of(inner, [](const std::string& name) { return name.contains('='); })) {
    inner.clear();
  }
  std::ranges::sort(folder.files, {}, &DataFile::path);
  std::ranges::sort(inner);
  tree.folders.push_back(std::move(folder));
  for (const std::string& name : inner) listFolder(relative / name, depth, tree);
}

FolderTreePtr withFingerprint(FolderTree tree) {
  uint64_t hash = hashBytes(tree.root);
  for (const Folder& folder : tree.folders) {
    hash = combineHashes(hash, hashBytes(folder.path));
    for (const DataFile& file : folder.files) {
      hash = combineHashes(combineHashes(hash, hashBytes(file.path)), file.size);
    }
  }
  tree.fingerprint = hash;
  return std::make_shared<const FolderTree>(std::move(tree));
}

bool isCurrent(const FolderTree& tree) {
  const Descriptor root = Descriptor::openFolder(tree.root);
  return std::ranges::all_of(tree.folders, [&](const Folder& folder) {
    struct stat status{};
    return fstatat(root.get(), folder.path.empty() ? "." : folder.path.c_str(), &status, 0) == 0 &&
           status.st_ino == folder.inode && toNanos(status.st_ctim) == folder.changedNanos;
  });
}

size_t byteSizeOf(const FolderTree& tree) {
  size_t bytes = 0;
  for (const Folder& folder : tree.folders) {
    bytes += sizeof(Folder) + folder.path.size();
    for (const DataFile& file : folder.files) bytes += sizeof(DataFile) + file.path.size();
  }
  return bytes;
}

Error listingFailure(const fs::filesystem_error& error) {
  return errors::failedReadFile(error.path1().string(), error.code().message());
}

}  // namespace

bool isHiddenName(std::string_view name) {
  return (name.starts_with('_') && !name.contains('=')) || name.starts_with('.') ||
         name.ends_with("._COPYING_");
}

bool isLocalPath(std::string_view path) {
  return path.starts_with("file:") || path.find("://") >= path.find('/');
}

std::string qualifyPath(std::string_view path) {
  if (isObjectUrl(path)) {
    throw errors::notImplemented(fmt::format(
        "an object store where a local path is needed, as for {},", normalizeObjectUrl(path)));
  }
  if (!isLocalPath(path)) {
    throw errors::notImplemented(
        fmt::format("the file system `{}` (for a local copy, set cerium.paths.map to "
                    "PREFIX=FOLDER)",
                    path.substr(0, path.find("://"))));
  }
  path = absl::StripPrefix(path, "file:");
  if (path.empty()) throw errors::pathNotFound("''");
  const fs::path normal = fs::absolute(path).lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

std::vector<std::string> expandGlob(const std::string& pattern) try {
  std::vector<std::string> paths;
  if (pattern.find_first_of("*?[{\\") != std::string::npos) {
    glob_t matches{};
    const absl::Cleanup release = [&] { globfree(&matches); };
    glob(pattern.c_str(), GLOB_BRACE, nullptr, &matches);
    paths.assign(matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
    std::ranges::sort(paths);
  } else if (fs::exists(pattern)) {
    paths.push_back(pattern);
  }
  if (paths.empty()) throw errors::pathNotFound("file:" + pattern);
  return paths;
} catch (const fs::filesystem_error& error) {
  throw listingFailure(error);
}

FolderTreePtr listLockedTree(const std::string& folder, ListingDepth depth) try {
  static LruCache<const FolderTree> cache(kCachedTreeBytes);
  const std::string key = fmt::format("{} {}", std::to_underlying(depth), folder);
  if (FolderTreePtr known = cache.find(key); known && isCurrent(*known)) return known;

  const std::chrono::nanoseconds settled =
      std::chrono::system_clock::now().time_since_epoch() - kCoarsestClockTick;
  FolderTree listed{.root = folder};
  listFolder({}, depth, listed);
  FolderTreePtr tree = withFingerprint(std::move(listed));
  const auto isSettled = [&](const Folder& each) { return each.changedNanos < settled.count(); };
  if (!tree->folders.empty() && std::ranges::all_of(tree->folders, isSettled)) {
    cache.insert(key, tree, byteSizeOf(*tree));
  }
  return tree;
} catch (const fs::filesystem_error& error) {
  throw listingFailure(error);
}

FolderTreePtr listTree(const std::string& path, ListingDepth depth) try {
  const fs::directory_entry entry(path);
  if (entry.is_directory()) {
    const TableLock lock = TableLock::forReading(path);
    return listLockedTree(path, depth);
  }
  FolderTree tree{.root = entry.path().parent_path()};
  if (entry.exists() && !isHiddenName(entry.path().filename().native())) {
    tree.folders.push_back({.files = {{path, entry.is_regular_file() ? entry.file_size() : 0}}});
  }
  return withFingerprint(std::move(tree));
} catch (const fs::filesystem_error& error) {
  throw listingFailure(error);
}

}  // namespace cerium
