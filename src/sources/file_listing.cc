#include "sources/file_listing.h"

#include <absl/cleanup/cleanup.h>
#include <fmt/format.h>
#include <fnmatch.h>
#include <glob.h>

#include <algorithm>
#include <filesystem>

#include "sources/source_errors.h"

namespace cerium {
namespace {

namespace fs = std::filesystem;

bool isHidden(const fs::path& path) {
  const std::string name = path.filename();
  return (name.starts_with('_') && !name.contains('=')) || name.starts_with('.') ||
         name.ends_with("._COPYING_");
}

std::vector<fs::path> expandGlob(const std::string& pattern) {
  if (pattern.find_first_of("*?[{\\") == std::string::npos) {
    return fs::exists(pattern) ? std::vector<fs::path>{pattern} : std::vector<fs::path>{};
  }
  glob_t matches{};
  const absl::Cleanup release = [&] { globfree(&matches); };
  glob(pattern.c_str(), GLOB_BRACE, nullptr, &matches);
  return {matches.gl_pathv, matches.gl_pathv + matches.gl_pathc};
}

void listFolder(const fs::path& folder, bool recursive, std::vector<std::string>& files) {
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (isHidden(entry.path())) continue;
    if (entry.is_regular_file()) {
      files.push_back(entry.path());
    } else if (entry.is_directory() && recursive) {
      listFolder(entry.path(), recursive, files);
    } else if (entry.is_directory() && entry.path().filename().string().contains('=')) {
      throw errors::notImplemented(
          fmt::format("partition folders such as {}", entry.path().string()));
    }
  }
}

}  // namespace

std::string qualifyPath(std::string_view path) {
  if (path.starts_with("file:")) {
    path.remove_prefix(std::string_view("file:").size());
  } else if (const size_t colon = path.find("://"); colon < path.find('/')) {
    throw errors::notImplemented(fmt::format("the file system `{}`", path.substr(0, colon)));
  }
  if (path.empty()) throw errors::pathNotFound("''");
  const fs::path normal = fs::absolute(path).lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

std::vector<std::string> listFiles(const std::string& path, const SourceOptions& options) try {
  for (const char* option : {"basePath", "modifiedBefore", "modifiedAfter"}) options.refuse(option);
  const std::vector<fs::path> roots = expandGlob(path);
  if (roots.empty()) throw errors::pathNotFound("file:" + path);

  std::vector<std::string> files;
  for (const fs::path& root : roots) {
    if (fs::is_directory(root)) {
      listFolder(root, options.flag("recursiveFileLookup"), files);
    } else if (!isHidden(root)) {
      files.push_back(root);
    }
  }
  if (const std::optional<std::string> pattern = options.get("pathGlobFilter")) {
    if (pattern->contains('{')) throw errors::notImplemented("a pathGlobFilter with braces");
    std::erase_if(files, [&](const std::string& file) {
      return fnmatch(pattern->c_str(), fs::path(file).filename().c_str(), 0) != 0;
    });
  }
  std::ranges::sort(files);
  return files;
} catch (const fs::filesystem_error& error) {
  throw errors::failedReadFile(error.path1().string(), error.code().message());
}

}  // namespace cerium
