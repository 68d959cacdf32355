#pragma once

#include "sources/delta/staged_change.h"
#include "sources/table/snapshot_table.h"

namespace cerium::delta {

class DeltaTableV2 final : public SnapshotTable {
 public:
  /// `name` is empty for a table that is named by its path.
  DeltaTableV2(std::string name, DeltaLogPtr log, SnapshotPtr snapshot, bool isTimeTravel = false);
  /// A staged table. The snapshot is null if there is no table yet.
  DeltaTableV2(std::string name, DeltaLogPtr log, SnapshotPtr snapshot, StagedChange change);

  const DeltaLogPtr& log() const { return log_; }
  const SnapshotPtr& snapshot() const { return snapshot_; }
  const TableDefinitionPtr& definition() const;
  const std::optional<StagedChange>& stagedChange() const { return staged_; }

  std::string formatName() const override { return "delta"; }
  std::string name() const override;
  std::string location() const override { return log_->dataPath(); }
  CatalogColumns columns() const override;
  Schema partitionSchema() const override { return definition()->partitionSchema(); }
  Transforms partitioning() const override;
  std::vector<NameParts> clusteringColumns() const override;
  Properties properties() const override;
  Schema metadataColumns() const override;
  std::vector<CheckConstraint> constraints() const override;
  std::vector<std::string> inputFiles() const override;
  bool supports(TableCapability capability) const override;

  const FileSchemaPtr& fileSchema() const override { return definition()->fileSchema; }
  PlaceColumns placeColumns() const override;
  Properties readOptions() const override { return log_->options(); }
  FileScanTasks planFiles(const ScanRequest& request) const override;
  std::string snapshotKey() const override;

  TablePtr latest(const TableContext& context) const override;
  TablePtr stage(const TableChanges& changes) const override;
  void commitStagedChanges() const override;
  std::unique_ptr<Write> newWrite(WriteInfo info) const override;

  bool operator==(const Table& other) const override;
  uint64_t hash() const override;
  bool hasSameSource(const Table& other) const override;

 private:
  /// The domains of metadata, with the staged ones.
  std::map<std::string, DomainMetadata> domains() const;
  void checkIsLatest() const;

  std::string name_;
  DeltaLogPtr log_;
  SnapshotPtr snapshot_;
  bool isTimeTravel_ = false;
  std::optional<StagedChange> staged_;
};

}  // namespace cerium::delta
