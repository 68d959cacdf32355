#pragma once

#include "base/thread_pool.h"
#include "sources/iceberg/file_evaluator.h"
#include "sources/iceberg/file_io.h"

namespace cerium::iceberg {

/// A live data file, with the files of deletes that apply to it.
struct PlannedFile {
  ManifestEntry data;
  ManifestEntries deletes;
};

/// Some of a table's manifests, which are read side by side.
class ManifestGroup {
 public:
  /// It starts with none. The pool may be null.
  ManifestGroup(const FileIO& io [[clang::lifetimebound]],
                const TableMetadata& table [[clang::lifetimebound]], ThreadPool* threads)
      : io_(io), table_(table), threads_(threads) {}

  void addSnapshot(const Snapshot& snapshot);
  /// Adds only the files that the snapshot added.
  void addAppendsOf(const Snapshot& snapshot);

  /// In the manifests' order.
  ManifestEntries liveEntries(ManifestContent content) const;
  /// Those that may match. It counts what it skips.
  std::vector<PlannedFile> planFiles(const FileEvaluator& filters, ScanCounters& counters) const;

 private:
  struct Member {
    ManifestFile manifest;
    bool onlyAddedFiles = false;
  };

  ManifestEntries liveEntries(ManifestContent content,
                              absl::FunctionRef<bool(const ManifestFile&)> readsManifest,
                              absl::FunctionRef<bool(const ContentFile&)> keepsFile) const;

  const FileIO& io_;
  const TableMetadata& table_;
  ThreadPool* threads_;
  std::vector<Member> members_;
};

}  // namespace cerium::iceberg
