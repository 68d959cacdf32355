#include "sources/file_table_partitions.h"

#include <fmt/format.h>

#include "base/log.h"
#include "sources/commit/store_commit.h"
#include "sources/commit/store_table.h"
#include "sources/commit/table_commit.h"
#include "sources/file_format.h"
#include "sources/file_listing.h"
#include "sources/io/staging_folder.h"
#include "sources/partition_paths.h"
#include "sources/replaced_files.h"
#include "sources/source_errors.h"

namespace cerium {
namespace {

namespace fs = std::filesystem;

StagedWrite::Paths replaceNothing() { return {}; }

/// `folder` is where the files are to go.
void checkLoadable(const FileTable& table, const Location& folder, std::span<const Location> files,
                   const SqlConf& conf) {
  const FileFormatPtr format = lookUpFormat(table.format, SourceOptions(table.options), conf);
  for (const Location& file : files) {
    const std::string& path = file.path();
    if (isHiddenName(file.name())) {
      throw errors::failedWrite(
          table.location, fmt::format("readers pass over a file that is named as '{}' is", path));
    }
    if (!format->recognizes(file.asFile())) {
      throw errors::failedWrite(table.location,
                                fmt::format("'{}' is no {} file", path, format->name()));
    }
    if (realPathOf(fs::path(path).parent_path()) == realPathOf(folder.path())) {
      throw errors::failedWrite(table.location, fmt::format("'{}' is there already", path));
    }
  }
}

/// No file gets the name of another, or one of `taken`.
void stageFiles(std::span<const Location> files, const fs::path& folder, std::set<fs::path> taken,
                bool mayLink) {
  fs::create_directories(folder);
  for (const Location& file : files) {
    const fs::path name =
        unusedName(file.name(), [&](const fs::path& each) { return !taken.insert(each).second; });
    if (file.isRemote()) {
      downloadFile(file.asFile(), folder / name);
    } else {
      stageFile(file.path(), folder / name, mayLink);
    }
  }
}

std::set<fs::path> namesIn(const Location& folder) {
  std::set<fs::path> names;
  for (const FileStatus& entry : folder.files().list(folder.path()))
    names.insert(fs::path(entry.path).filename());
  return names;
}

/// The table has the rows by now, so a source that cannot be removed fails nothing.
void removeSource(const Location& file) try {
  file.files().remove(file.path());
} catch (const Error& error) {
  logWarning(error.message());
}

void checkMove(const FileTable& table, const Location& root, const std::string& from,
               const std::string& to) {
  if (root.child(from).exists() && !root.child(to).exists()) return;
  throw errors::failedWrite(table.location,
                            fmt::format("'{}' is gone, or '{}' is in the way", from, to));
}

}  // namespace

void createPartitionFolders(const FileTable& table, std::span<const std::string> paths,
                            const SqlConf& conf) try {
  if (paths.empty()) return;
  const Location root(table.location, conf, table.options);
  if (root.isRemote()) {
    StoreCommit commit;
    for (const std::string& path : paths) commit.addFolder(root.child(path));
    commit.run();
    return;
  }
  StagedWrite staged(root.path());
  for (const std::string& path : paths) fs::create_directories(staged.folder() / path);
  staged.commit(replaceNothing);
} catch (const fs::filesystem_error& error) {
  throw errors::failedWrite(table.location, error);
}

void removePartitionFolders(const FileTable& table, std::span<const std::string> paths,
                            const SqlConf& conf) try {
  if (paths.empty()) return;
  const Location root(table.location, conf);
  if (root.isRemote()) {
    removePartitionsInStore(table, paths, conf);
    return;
  }
  StagedWrite(root.path()).commit([&] {
    StagedWrite::Paths folders(paths.begin(), paths.end());
    checkOwnership(table, folders, conf);
    return folders;
  });
} catch (const fs::filesystem_error& error) {
  throw errors::failedWrite(table.location, error);
}

void movePartitionFolder(const FileTable& table, const std::string& from, const std::string& to,
                         const SqlConf& conf) try {
  const Location root(table.location, conf, table.options);
  if (root.isRemote()) {
    checkMove(table, root, from, to);
    StoreCommit commit;
    commit.move(root.child(from), root.child(to));
    commit.run();
    return;
  }
  StagedWrite staged(root.path());
  fs::create_directories((staged.folder() / to).parent_path());
  staged.addMove({from, to});
  staged.commit([&] {
    // The undoing of a move takes what is at its target for the source.
    checkMove(table, root, from, to);
    return replaceNothing();
  });
} catch (const fs::filesystem_error& error) {
  throw errors::failedWrite(table.location, error);
}

std::vector<std::string> loadFiles(const FileTable& table, const WriteRequest& request,
                                   std::span<const Location> files, bool keepsSources,
                                   const SqlConf& conf) try {
  const std::string path =
      partitionPath(table.partitionColumns(), valuesOf(request.staticPartitions),
                    conf.get(conf::kSessionTimeZone));
  const Location root(table.location, conf, table.options);
  const auto own = table.partitionLocations.find(path);
  const bool isRelocated = own != table.partitionLocations.end() && own->second;
  const Location folder =
      isRelocated ? Location(*own->second, conf, table.options) : root.child(path);
  checkLoadable(table, folder, files, conf);

  std::vector<std::string> written;
  if (touchesObjectStore(table, conf)) {
    const StagingFolder staging;
    stageFiles(files, staging.path() / path, namesIn(folder), !keepsSources);
    written = commitToStore(table, request, staging.path(), {path}, conf);
  } else {
    StagedWrite staged(root.path());
    stageFiles(files, staged.folder() / path, {}, !keepsSources);
    written = commitToTable(table, request, staged, {path}, conf);
  }
  if (!keepsSources) std::ranges::for_each(files, removeSource);
  return written;
} catch (const fs::filesystem_error& error) {
  throw errors::failedWrite(table.location, error);
}

}  // namespace cerium
