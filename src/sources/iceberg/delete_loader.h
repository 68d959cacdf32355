#pragma once

#include <absl/container/flat_hash_map.h>

#include "sources/iceberg/file_io.h"
#include "sources/iceberg/manifest.h"
#include "sources/iceberg/table_metadata.h"
#include "sources/table/table_scan.h"

namespace cerium::iceberg {

/// A task for a file of data or of deletes, with no constants and nothing deleted. Raises if the
/// file is encrypted, or of a format that Cerium lacks.
FileScanTask newScanTask(const FileIO& io, const ContentFile& file);

/// Gives the tasks of one scan their deletes. A file that several share is read once, when the
/// first needs it, and is held for as long as they are.
class DeleteLoader {
 public:
  DeleteLoader(const TableMetadata& table [[clang::lifetimebound]], FileIO io, TableContext context,
               MemoryTrackerPtr memory);

  void addDeletes(FileScanTask& task, std::span<const ManifestEntry> deletes);

 private:
  struct Environment;
  class PositionFile;

  std::shared_ptr<const EqualityDeletes> equalityDeletesOf(const ContentFile& file);

  const TableMetadata& table_;
  std::shared_ptr<const Environment> environment_;
  absl::flat_hash_map<std::string, std::shared_ptr<PositionFile>> positionFiles_;
  absl::flat_hash_map<std::string, std::shared_ptr<const EqualityDeletes>> equalityFiles_;
  absl::flat_hash_map<std::vector<int32_t>, FileSchemaPtr> keySchemas_;
};

}  // namespace cerium::iceberg
