#include "sources/file_table_partitions.h"

#include <fmt/format.h>

#include "sources/commit/table_commit.h"
#include "sources/file_format.h"
#include "sources/file_listing.h"
#include "sources/partition_paths.h"
#include "sources/path_mapping.h"
#include "sources/replaced_files.h"
#include "sources/source_errors.h"

namespace cerium {
namespace {

namespace fs = std::filesystem;

StagedWrite::Paths replaceNothing() { return {}; }

/// `folder` is where the files are to go.
void checkLoadable(const FileTable& table, const fs::path& folder,
                   std::span<const std::string> files, const SqlConf& conf) {
  const FileFormatPtr format = lookUpFormat(table.format, SourceOptions(table.options), conf);
  for (const std::string& file : files) {
    if (isHiddenName(fs::path(file).filename().native())) {
      throw errors::failedWrite(
          table.location, fmt::format("readers pass over a file that is named as '{}' is", file));
    }
    if (!format->recognizes({file})) {
      throw errors::failedWrite(table.location,
                                fmt::format("'{}' is no {} file", file, format->name()));
    }
    std::error_code missing;
    if (fs::equivalent(fs::path(file).parent_path(), folder, missing)) {
      throw errors::failedWrite(table.location, fmt::format("'{}' is there already", file));
    }
  }
}

}  // namespace

void createPartitionFolders(const FileTable& table, std::span<const std::string> paths,
                            const SqlConf& conf) try {
  if (paths.empty()) return;
  StagedWrite staged(localPathOf(table.location, conf));
  for (const std::string& path : paths) fs::create_directories(staged.folder() / path);
  staged.commit(replaceNothing);
} catch (const fs::filesystem_error& error) {
  throw errors::failedWrite(table.location, error);
}

void removePartitionFolders(const FileTable& table, std::span<const std::string> paths,
                            const SqlConf& conf) try {
  if (paths.empty()) return;
  StagedWrite(localPathOf(table.location, conf)).commit([&] {
    StagedWrite::Paths folders(paths.begin(), paths.end());
    checkOwnership(table, folders, conf);
    return folders;
  });
} catch (const fs::filesystem_error& error) {
  throw errors::failedWrite(table.location, error);
}

void movePartitionFolder(const FileTable& table, const std::string& from, const std::string& to,
                         const SqlConf& conf) try {
  StagedWrite staged(localPathOf(table.location, conf));
  fs::create_directories((staged.folder() / to).parent_path());
  staged.addMove({from, to});
  staged.commit([&] {
    // The undoing of a move takes what is at its target for the source.
    const fs::path root = localPathOf(table.location, conf);
    if (!fs::exists(root / from) || fs::exists(root / to)) {
      throw errors::failedWrite(table.location,
                                fmt::format("'{}' is gone, or '{}' is in the way", from, to));
    }
    return replaceNothing();
  });
} catch (const fs::filesystem_error& error) {
  throw errors::failedWrite(table.location, error);
}

std::vector<std::string> loadFiles(const FileTable& table, const WriteRequest& request,
                                   std::span<const std::string> files, bool keepsSources,
                                   const SqlConf& conf) try {
  const std::string path =
      partitionPath(table.partitionColumns(), valuesOf(request.staticPartitions),
                    conf.get(conf::kSessionTimeZone));
  const fs::path root = localPathOf(table.location, conf);
  const auto own = table.partitionLocations.find(path);
  const bool isRelocated = own != table.partitionLocations.end() && own->second;
  checkLoadable(table, isRelocated ? fs::path(localPathOf(*own->second, conf)) : root / path, files,
                conf);

  StagedWrite staged(root);
  const fs::path folder = staged.folder() / path;
  fs::create_directories(folder);
  for (const std::string& file : files) {
    stageFile(file, folder / unusedName(fs::path(file).filename(), {folder}), !keepsSources);
  }
  std::vector<std::string> written = commitToTable(table, request, staged, {path}, conf);
  // The table has the rows by now, so a source that cannot be removed fails nothing.
  std::error_code ignored;
  for (const std::string& file : files) {
    if (!keepsSources) fs::remove(file, ignored);
  }
  return written;
} catch (const fs::filesystem_error& error) {
  throw errors::failedWrite(table.location, error);
}

}  // namespace cerium
