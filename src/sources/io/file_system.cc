#include "sources/io/file_system.h"

#include <fmt/format.h>

#include "sources/io/local_file_system.h"
#include "sources/path_mapping.h"

namespace cerium {

FileSystemPtr FileSystem::of(std::string_view path, const SqlConf& conf,
                             const std::map<std::string, std::string>& /*properties*/) {
  localPathOf(path, conf);
  return makeLocalFileSystem(conf);
}

std::vector<FileStatus> FileSystem::listFiles(const std::string& folder) const {
  std::vector<FileStatus> entries = listAll(folder);
  std::erase_if(entries, [](const FileStatus& entry) { return entry.isFolder; });
  return entries;
}

std::string joinPath(std::string_view folder, std::string_view name) {
  return fmt::format("{}{}{}", folder, folder.ends_with('/') ? "" : "/", name);
}

}  // namespace cerium
