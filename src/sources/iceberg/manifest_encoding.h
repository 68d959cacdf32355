#pragma once

// The records of manifest lists and manifests, in each format version.

#include "sources/iceberg/avro_writing.h"
#include "sources/iceberg/manifest.h"

namespace cerium::iceberg {

/// A manifest that has no sequence number yet gets this one.
void encodeManifestFile(RecordWriter& out, int version, int64_t sequenceNumber,
                        const ManifestFile& manifest);

/// An entry that names no snapshot gets this one.
void encodeManifestEntry(RecordWriter& out, int version,
                         const std::vector<NestedField>& partitionType, int64_t snapshotId,
                         const ManifestEntry& entry);

}  // namespace cerium::iceberg
