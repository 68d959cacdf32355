#pragma once

#include <absl/container/flat_hash_map.h>

#include "sources/iceberg/manifest.h"
#include "sources/iceberg/table_metadata.h"

namespace cerium::iceberg {

/// Finds the files of deletes that apply to a data file, by the specification's rules.
class DeleteFileIndex {
 public:
  DeleteFileIndex(const TableMetadata& table [[clang::lifetimebound]],
                  const ManifestEntries& deletes);

  /// Raises if it has several deletion vectors.
  ManifestEntries forDataFile(const ManifestEntry& data) const;

 private:
  /// Whether the bounds of the keys allow an equal row.
  bool mayHaveKeysOf(const ContentFile& deletes, const ContentFile& data) const;

  const TableMetadata& table_;
  /// Equality deletes of specs with no partitions.
  ManifestEntries global_;
  absl::flat_hash_map<std::string, ManifestEntries> byDataFile_;
  absl::flat_hash_map<std::string, ManifestEntries> byPartition_;
};

}  // namespace cerium::iceberg
