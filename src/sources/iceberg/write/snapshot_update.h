#pragma once

#include <absl/container/flat_hash_set.h>

#include "sources/iceberg/file_evaluator.h"
#include "sources/iceberg/write/partition_set.h"

namespace cerium::iceberg {

using ContentFiles = std::vector<ContentFilePtr>;
using PathSet = absl::flat_hash_set<std::string>;

/// Deletion vectors may share a path.
inline std::string deleteFileKeyOf(const ContentFile& file) {
  return file.path + '@' + std::to_string(file.contentOffset.value_or(0));
}

/// What a commit does to the files of a branch. It holds for whichever snapshot is its head by
/// then.
struct SnapshotUpdate {
  /// `append`, `overwrite` or `delete`.
  std::string operation;
  /// Of data and of deletes.
  ContentFiles addedFiles;

  /// They bound the rows that it has read or replaces.
  Expressions filters;
  /// Whether it removes every file whose rows pass the filters.
  bool removesByFilter = false;
  /// Within the filters: those that must still be there, and are removed.
  PathSet removedDataFiles;
  /// Those that must still be there, since the new deletes are for them.
  PathSet referencedDataFiles;
  /// The keys of those that the new deletes include.
  PathSet removedDeleteFiles;
  PartitionSet replacedPartitions;

  bool removesFiles() const {
    return removesByFilter || !removedDataFiles.empty() || !removedDeleteFiles.empty() ||
           !replacedPartitions.empty();
  }
};

/// The rows that an update is about: those of its partitions, or else those that pass its filters.
class UpdateScope {
 public:
  UpdateScope(const TableMetadata& table, const SnapshotUpdate& update)
      : partitions_(update.replacedPartitions), filters_(table, table.schema(), update.filters) {}

  bool mayMatch(const ManifestFile& manifest) const {
    return partitions_.empty() ? filters_.mayMatch(manifest) : partitions_.mayMatch(manifest);
  }
  bool mayMatch(const ContentFile& file) const {
    return partitions_.empty() ? filters_.mayMatch(file) : partitions_.contains(file);
  }
  bool allRowsMatch(const ContentFile& file) const {
    return partitions_.empty() ? filters_.allRowsMatch(file) : partitions_.contains(file);
  }

 private:
  const PartitionSet& partitions_;
  FileEvaluator filters_;
};

}  // namespace cerium::iceberg
