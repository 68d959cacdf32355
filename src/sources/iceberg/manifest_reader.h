#pragma once

// These keep what they have parsed, within a bound, and raise with the name of a file that is
// missing or damaged.

#include "sources/iceberg/file_io.h"
#include "sources/iceberg/manifest.h"
#include "sources/iceberg/table_metadata.h"

namespace cerium::iceberg {

std::shared_ptr<const ManifestFiles> readManifestList(const FileIO& io, const TableMetadata& table,
                                                      const Snapshot& snapshot);

/// With the deleted entries, and with all that entries inherit.
std::shared_ptr<const ManifestEntries> readManifest(const FileIO& io, const TableMetadata& table,
                                                    const ManifestFile& manifest);

}  // namespace cerium::iceberg
