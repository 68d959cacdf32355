#pragma once

#include "sources/iceberg/file_io.h"
#include "sources/iceberg/manifest.h"
#include "sources/iceberg/table_metadata.h"

namespace cerium::iceberg {

/// Reads and writes the manifests of one new snapshot, over all the attempts to commit it. It
/// removes those that it wrote, unless they are kept.
class ManifestStore {
 public:
  ManifestStore(FileIO io, int64_t snapshotId);
  ManifestStore(const ManifestStore&) = delete;
  ManifestStore& operator=(const ManifestStore&) = delete;
  ~ManifestStore();

  int64_t snapshotId() const { return snapshotId_; }
  bool isNew(const ManifestFile& manifest) const { return written_.contains(manifest.path); }

  std::shared_ptr<const ManifestEntries> read(const TableMetadata& table,
                                              const ManifestFile& manifest) const;
  /// The entries are of one spec, and all of data or all of deletes.
  ManifestFile write(const TableMetadata& table, ManifestEntries entries);
  /// Sets the snapshot's `manifestList`.
  void writeList(const TableMetadata& table, Snapshot& snapshot, const ManifestFiles& manifests);
  /// Keeps the last list and what it names.
  void keep();

 private:
  std::string newPath(const TableMetadata& table, const std::string& name);

  FileIO io_;
  int64_t snapshotId_;
  std::string commitId_;
  int64_t numLists_ = 0;
  /// The entries of new manifests, which cannot be read back before a list names them.
  std::map<std::string, std::shared_ptr<const ManifestEntries>> written_;
  std::vector<std::string> uncommitted_;
  std::vector<std::string> lastListed_;
};

}  // namespace cerium::iceberg
