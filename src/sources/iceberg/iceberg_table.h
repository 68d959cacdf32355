#pragma once

#include "sources/iceberg/file_io.h"
#include "sources/iceberg/manifest_group.h"
#include "sources/iceberg/snapshot_selector.h"
#include "sources/table/snapshot_table.h"

namespace cerium::iceberg {

/// Reads one state of a table. The class that knows its catalog adds `latest` and the writes.
class IcebergTable : public SnapshotTable {
 public:
  /// Raises if the schema has a type that cannot be read.
  IcebergTable(std::string name, TableMetadataPtr metadata, FileIO io, SnapshotSelector selector,
               TableContext context);

  const TableMetadataPtr& metadata() const { return metadata_; }
  const FileIO& io() const { return io_; }
  const SnapshotSelector& selector() const { return selector_; }
  /// Null for a table that has none yet.
  const SnapshotPtr& snapshot() const { return snapshot_; }
  const Schema& icebergSchema() const { return selector_.schema(*metadata_); }

  /// The files that may have rows for the request's filters, each with all its deletes.
  std::vector<PlannedFile> planDataFiles(const ScanRequest& request) const;
  /// A task for each, with constants for the metadata columns that the request names.
  FileScanTasks toScanTasks(std::span<const PlannedFile> files, const ScanRequest& request) const;
  /// The rows of a data file that these files of position deletes or deletion vectors name.
  RowPositions readPositionDeletes(const std::string& dataFile,
                                   std::span<const ManifestEntry> deletes) const;

  std::string formatName() const override { return "iceberg"; }
  std::string name() const override { return name_; }
  std::string location() const override { return metadata_->location; }
  CatalogColumns columns() const override;
  Transforms partitioning() const override;
  cerium::Schema partitionSchema() const override;
  Properties properties() const override;
  cerium::Schema metadataColumns() const override;

  const FileSchemaPtr& fileSchema() const override { return fileSchema_; }
  PlaceColumns placeColumns() const override;
  FileScanTasks planFiles(const ScanRequest& request) const override;
  std::string snapshotKey() const override;
  std::optional<double> rowCount() const override;
  double sizeInBytes() const override;

  bool operator==(const Table& other) const override;
  uint64_t hash() const override;
  bool hasSameSource(const Table& other) const override;

 private:
  std::string name_;
  TableMetadataPtr metadata_;
  FileIO io_;
  SnapshotSelector selector_;
  SnapshotPtr snapshot_;
  FileSchemaPtr fileSchema_;
};

using IcebergTablePtr = std::shared_ptr<const IcebergTable>;

}  // namespace cerium::iceberg
