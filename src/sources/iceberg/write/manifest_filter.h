#pragma once

#include "sources/iceberg/write/manifest_store.h"
#include "sources/iceberg/write/snapshot_update.h"

namespace cerium::iceberg {

struct FilteredManifests {
  /// Those that the new snapshot takes over, of data and then of deletes.
  ManifestFiles manifests;
  ContentFiles removedFiles;
  int64_t numReplaced = 0;
};

/// Rewrites those of a snapshot's manifests that have files which the update removes. Files of
/// deletes go with the rows that they were for. Raises if a filter takes only a part of a file.
FilteredManifests filterManifests(const TableMetadata& table, const ManifestFiles& manifests,
                                  const SnapshotUpdate& update, ManifestStore& store);

}  // namespace cerium::iceberg
