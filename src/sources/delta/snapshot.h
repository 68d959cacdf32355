#pragma once

#include "sources/delta/log_segment.h"
#include "sources/delta/table_definition.h"

namespace cerium::delta {

class DeltaFileIndex;

/// What is left of a log's actions, once the later ones have replaced the earlier.
struct TableState {
  std::optional<Protocol> protocol;
  std::optional<TableMetadata> metadata;
  /// In the order in which they came.
  AddFiles files;
  /// All that the log still has, expired or not.
  std::vector<RemoveFilePtr> tombstones;
  /// By the id of the application.
  std::map<std::string, SetTransaction> transactions;
  /// By their names, without those that were removed.
  std::map<std::string, DomainMetadata> domains;
};

/// One version of a table. It holds no settings and no credentials, so sessions share it.
class Snapshot {
 public:
  /// Raises if Cerium cannot read the table at this version.
  Snapshot(const std::string& table, LogSegment segment, TableState state);

  int64_t version() const { return segment_.version; }
  const LogSegment& logSegment() const { return segment_; }
  const TableState& state() const { return state_; }
  const TableDefinitionPtr& definition() const { return definition_; }
  const Protocol& protocol() const { return definition_->protocol; }
  const TableMetadata& metadata() const { return definition_->metadata; }
  const AddFiles& allFiles() const { return state_.files; }
  const std::vector<RemoveFilePtr>& tombstones() const { return state_.tombstones; }
  int64_t sizeInBytes() const;
  /// Chooses among `allFiles`.
  const DeltaFileIndex& fileIndex() const { return *fileIndex_; }

 private:
  LogSegment segment_;
  TableState state_;
  TableDefinitionPtr definition_;
  std::shared_ptr<const DeltaFileIndex> fileIndex_;
};

using SnapshotPtr = std::shared_ptr<const Snapshot>;

}  // namespace cerium::delta
