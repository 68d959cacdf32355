#include "sources/object_listing.h"

#include <absl/strings/str_split.h>
#include <fnmatch.h>

#include <algorithm>
#include <ranges>

#include "sources/io/io_threads.h"
#include "sources/modified_time_filter.h"

namespace cerium {
namespace {

namespace fs = std::filesystem;

/// Adds the patterns without braces that one stands for. Braces may nest, and hold slashes.
void expandBraces(const std::string& pattern, std::vector<std::string>& patterns) {
  std::vector<size_t> marks;
  int depth = 0;
  for (size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == '\\') {
      ++i;
    } else if (pattern[i] == '{' || pattern[i] == ',') {
      if (pattern[i] == '{') ++depth;
      if (depth == 1) marks.push_back(i);
    } else if (pattern[i] == '}' && depth > 0) {
      if (--depth > 0) continue;
      marks.push_back(i);
      for (size_t k = 1; k < marks.size(); ++k) {
        const std::string choice = pattern.substr(marks[k - 1] + 1, marks[k] - marks[k - 1] - 1);
        expandBraces(pattern.substr(0, marks.front()) + choice + pattern.substr(i + 1), patterns);
      }
      return;
    }
  }
  patterns.push_back(pattern);
}

/// What a folder has that one part of a pattern matches. A plain name on the way is not looked up.
std::vector<FileStatus> matchName(const FileSystem& files, const std::string& folder,
                                  const std::string& name, bool isLast) {
  if (!hasWildcards(name)) {
    const std::string path = joinPath(folder, name);
    if (!isLast) return {{.path = path, .isFolder = true}};
    const std::optional<FileStatus> status = files.status(path);
    return status ? std::vector{*status} : std::vector<FileStatus>();
  }
  std::vector<FileStatus> entries = files.list(folder);
  std::erase_if(entries, [&](const FileStatus& entry) {
    const char* own = entry.path.c_str() + entry.path.rfind('/') + 1;
    return (!isLast && !entry.isFolder) || fnmatch(name.c_str(), own, FNM_PERIOD) != 0;
  });
  return entries;
}

std::vector<FileStatus> matchWithoutBraces(const FileSystem& files, const std::string& pattern) {
  const size_t root = std::min(pattern.find('/', pattern.find("://") + 3), pattern.size());
  const std::vector<std::string> names =
      absl::StrSplit(std::string_view(pattern).substr(root), '/', absl::SkipEmpty());
  std::vector<FileStatus> matches = {{.path = pattern.substr(0, root), .isFolder = true}};
  for (const std::string& name : names) {
    std::vector<std::vector<FileStatus>> inner(matches.size());
    ioThreads().parallelFor(matches.size(), [&](size_t i) {
      inner[i] = matchName(files, matches[i].path, name, &name == &names.back());
    });
    matches.clear();
    for (const std::vector<FileStatus>& some : inner) matches.append_range(some);
  }
  return matches;
}

bool isWholeTable(std::span<const FileStatus> entries) {
  bool hasFiles = false;
  for (const FileStatus& entry : entries) {
    if (entry.path.contains('/') || isHiddenName(entry.path)) continue;
    if (entry.isFolder && entry.path.contains('=')) return false;
    hasFiles |= !entry.isFolder;
  }
  return hasFiles;
}

}  // namespace

bool hasWildcards(std::string_view path) {
  return path.find_first_of("*?[{\\") != std::string_view::npos;
}

bool isHiddenPath(std::string_view relative) {
  const std::vector<std::string_view> names = absl::StrSplit(relative, '/');
  return std::ranges::any_of(names, isHiddenName);
}

std::vector<FileStatus> matchObjects(const FileSystem& files, const std::string& pattern) {
  std::vector<std::string> patterns;
  expandBraces(pattern, patterns);
  std::vector<FileStatus> matches;
  for (const std::string& each : patterns) matches.append_range(matchWithoutBraces(files, each));
  std::ranges::sort(matches, {}, &FileStatus::path);
  return matches;
}

FolderTreePtr treeOfEntries(const Location& root, std::span<const FileStatus> entries,
                            ListingDepth depth, const ModifiedTimeFilter* filter) {
  const bool isFlat = depth == ListingDepth::kTable && isWholeTable(entries);
  // Paths compare name by name, which puts each folder just before those inside it.
  std::map<fs::path, Folder> folders = {{fs::path(), Folder()}};
  for (const FileStatus& entry : entries) {
    // EMR marks a folder with an empty file of this name.
    if (isHiddenPath(entry.path) || entry.path.ends_with("_$folder$")) continue;
    if (isFlat && (entry.isFolder || entry.path.contains('/'))) continue;
    if (entry.isFolder) {
      folders[entry.path].path = entry.path;
    } else if (filter == nullptr || filter->passes(entry.modifiedMillis)) {
      folders[fs::path(entry.path).parent_path()].files.push_back(
          root.child(entry.path).asFile(entry.size));
    }
  }
  const auto tree = std::make_shared<FolderTree>(root.path());
  for (Folder& folder : folders | std::views::values) tree->folders.push_back(std::move(folder));
  return tree;
}

}  // namespace cerium
