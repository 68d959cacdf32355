#pragma once

#include "catalyst/catalog/catalog_table.h"
#include "sources/iceberg/write/manifest_store.h"
#include "sources/iceberg/write/snapshot_update.h"

namespace cerium::iceberg {

/// Makes the snapshot of an update, again for each attempt to commit it.
class SnapshotProducer {
 public:
  /// The update outlives it. The properties are for the summary.
  SnapshotProducer(const FileIO& io, const SnapshotUpdate& update, Properties properties);

  int64_t snapshotId() const { return store_.snapshotId(); }
  /// Writes its manifests and their list. `parent` may be null.
  Snapshot apply(const TableMetadata& table, const SnapshotPtr& parent);
  /// For when the last of them is committed, or may be.
  void keep() { store_.keep(); }

 private:
  ManifestFiles writeAddedFiles(const TableMetadata& table);

  FileIO io_;
  const SnapshotUpdate& update_;
  Properties properties_;
  ManifestStore store_;
  /// They serve every attempt, since their entries inherit the sequence number.
  std::optional<ManifestFiles> added_;
};

}  // namespace cerium::iceberg
