#pragma once

// These write in the table's format version, with the codec of `write.avro.compression-codec`.

#include "sources/iceberg/file_io.h"
#include "sources/iceberg/manifest.h"
#include "sources/iceberg/table_metadata.h"

namespace cerium::iceberg {

/// There is at least one entry. All are of one spec, and all of data or all of deletes. The result
/// has its counts and partition summaries, and no sequence number yet.
ManifestFile writeManifest(const FileIO& io, const TableMetadata& table, const std::string& path,
                           int64_t snapshotId, std::span<const ManifestEntry> entries);

/// Writes `snapshot.manifestList`. New manifests get the snapshot's sequence number there.
void writeManifestList(const FileIO& io, const TableMetadata& table, const Snapshot& snapshot,
                       std::span<const ManifestFile> manifests);

}  // namespace cerium::iceberg
