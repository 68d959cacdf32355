#pragma once

#include "sources/delta/snapshot.h"
#include "sources/table/table_scan.h"

namespace cerium::delta {

/// The way to one table's log and files, under one statement's settings. Any thread may use it.
class DeltaLog {
 public:
  /// `options` are a reader's or a writer's, which may hold the settings of a file system.
  DeltaLog(std::string_view dataPath, TableContext context, Properties options = {});

  const std::string& dataPath() const { return dataPath_; }
  const std::string& logPath() const { return logPath_; }
  std::string commitPath(int64_t version) const;
  const TableContext& context() const { return context_; }
  const Properties& options() const { return options_; }
  const FileSystemPtr& fileSystem() const { return fileSystem_; }

  /// Where the file is that an action names by this URI.
  std::string absolutePath(std::string_view uri) const;
  /// The file at an absolute path, which need not be in the table's store.
  DataFile dataFile(std::string path, uint64_t size) const;

  bool exists() const { return listFromLastCheckpoint(std::nullopt).latestVersion.has_value(); }
  /// The newest version, or null if there is no table.
  SnapshotPtr update() const;
  /// Raises unless the log can make up that version.
  SnapshotPtr getSnapshotAt(int64_t version) const;

  LogListing list(int64_t fromVersion = 0) const;
  /// Raises if it is missing or damaged.
  Actions readCommit(int64_t version) const;

 private:
  LogListing listFromLastCheckpoint(std::optional<int64_t> version) const;
  SnapshotPtr load(LogListing listing, int64_t version, bool isLatest) const;
  SnapshotPtr replay(LogSegment segment, const Snapshot* base) const;
  /// A checkpoint only repeats the commits before it. If it is damaged and they are still there,
  /// the segment is changed to start earlier.
  Actions readCheckpointOrEarlier(LogSegment& segment) const;

  std::string dataPath_;
  std::string logPath_;
  TableContext context_;
  Properties options_;
  FileSystemPtr fileSystem_;
};

using DeltaLogPtr = std::shared_ptr<const DeltaLog>;

}  // namespace cerium::delta
