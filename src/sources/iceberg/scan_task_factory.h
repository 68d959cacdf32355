#pragma once

#include <absl/container/flat_hash_map.h>

#include "sources/iceberg/file_io.h"
#include "sources/iceberg/manifest.h"
#include "sources/iceberg/table_metadata.h"
#include "sources/table/table_scan.h"

namespace cerium::iceberg {

class PositionDeleteFile;

/// Makes the tasks of one scan, which share their file systems and their files of deletes. It
/// raises for a file that is encrypted, or of a format that Cerium lacks.
class ScanTaskFactory {
 public:
  /// `schema` is the one that the scan reads by, which may be a past snapshot's.
  ScanTaskFactory(const TableMetadata& table [[clang::lifetimebound]],
                  const Schema& schema [[clang::lifetimebound]],
                  const FileIO& io [[clang::lifetimebound]], MemoryTrackerPtr memory)
      : table_(table), schema_(schema), io_(io), memory_(std::move(memory)) {}

  /// With no constants, and nothing deleted.
  FileScanTask newTask(const ContentFile& file);
  void addDeletes(FileScanTask& task, std::span<const ManifestEntry> deletes);

 private:
  DataFile dataFileOf(const ContentFile& file);
  std::shared_ptr<PositionDeleteFile> positionDeletesOf(const ContentFile& file);
  std::shared_ptr<const EqualityDeletes> equalityDeletesOf(const ContentFile& file);

  const TableMetadata& table_;
  const Schema& schema_;
  const FileIO& io_;
  MemoryTrackerPtr memory_;
  /// By the scheme and the bucket.
  absl::flat_hash_map<std::string, FileSystemPtr> fileSystems_;
  absl::flat_hash_map<std::string, std::shared_ptr<PositionDeleteFile>> positionFiles_;
  absl::flat_hash_map<std::string, std::shared_ptr<const EqualityDeletes>> equalityFiles_;
  absl::flat_hash_map<std::vector<int32_t>, FileSchemaPtr> keySchemas_;
};

}  // namespace cerium::iceberg
