#pragma once

// The files of `_delta_log`, and those of them that make up one version.

#include <map>

#include "sources/io/file_system.h"

namespace cerium::delta {

/// `00000000000000000042`, with which the names of a version's files start.
std::string versionPrefix(int64_t version);
std::string commitFileName(int64_t version);

/// One that has all its parts.
struct CheckpointInstance {
  int64_t version = 0;
  std::vector<FileStatus> files;
};

struct LogSegment {
  int64_t version = 0;
  std::optional<CheckpointInstance> checkpoint;
  /// The commits after the checkpoint, in order.
  std::vector<FileStatus> deltas;

  /// Whether `later` has these very files, and perhaps more commits. A table that was made again at
  /// the same path has other files under the same names.
  bool isPrefixOf(const LogSegment& later) const;
};

/// What a log's folder holds, from some version on.
struct LogListing {
  static LogListing of(const FileSystem& fileSystem, std::string logPath, int64_t fromVersion = 0);

  std::string logPath;
  std::map<int64_t, FileStatus> commits;
  std::map<int64_t, FileStatus> checksums;
  /// In rising order of their versions.
  std::vector<CheckpointInstance> checkpoints;
  /// Of any commit or part of a checkpoint. Nothing if there is none.
  std::optional<int64_t> latestVersion;

  /// The newest that is not after `version`. Null if there is none.
  const CheckpointInstance* checkpointFor(int64_t version) const;
  /// Starts from that checkpoint. Raises for a commit that is missing after it.
  LogSegment segmentFor(int64_t version) const;
  /// The first version that the files still make up, if any.
  std::optional<int64_t> earliestRecreatableVersion() const;
};

}  // namespace cerium::delta
