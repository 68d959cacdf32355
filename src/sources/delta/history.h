#pragma once

// When each version was committed, and by what.

#include "sources/delta/delta_log.h"

namespace cerium::delta {

struct Commit {
  int64_t version = 0;
  /// In milliseconds: its in-commit timestamp, or else its file's time, moved so that times rise.
  int64_t timestamp = 0;
  /// Empty if the commit has none.
  CommitInfo info;
};

/// The commits up to the snapshot's that the log still has, the newest first.
std::vector<Commit> getHistory(const DeltaLog& log, const Snapshot& snapshot,
                               std::optional<size_t> limit = {});

/// The last version that was committed at or before an instant, in microseconds. Raises for one
/// before the first version that can be read and, unless `mayBeLater`, for one after the last.
int64_t getActiveCommitAtTime(const DeltaLog& log, const Snapshot& latest, int64_t micros,
                              bool mayBeLater = false);

/// The in-commit timestamp of the snapshot's version, or else the time of its file.
int64_t commitTimestampOf(const DeltaLog& log, const Snapshot& snapshot);

}  // namespace cerium::delta
