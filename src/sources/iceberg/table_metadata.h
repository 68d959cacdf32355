#pragma once

// What a table's metadata file says.

#include <map>
#include <memory>
#include <nlohmann/json_fwd.hpp>

#include "sources/iceberg/partition_spec.h"

namespace cerium::iceberg {

inline constexpr const char* kMainBranch = "main";
/// The newest format version that Cerium reads.
inline constexpr int kMaxFormatVersion = 3;

struct Snapshot {
  int64_t snapshotId = 0;
  std::optional<int64_t> parentId;
  /// Always 0 in format version 1.
  int64_t sequenceNumber = 0;
  int64_t timestampMillis = 0;
  /// `append`, `replace`, `overwrite` or `delete`. Format version 1 allows none.
  std::optional<std::string> operation;
  /// Without the operation, in the file's order.
  std::vector<std::pair<std::string, std::string>> summary;
  /// If it is empty, `manifests` has their paths, as format version 1 allows.
  std::string manifestList;
  std::vector<std::string> manifests;
  std::optional<int32_t> schemaId;
  /// These two are of format version 3's row lineage.
  std::optional<int64_t> firstRowId;
  std::optional<int64_t> addedRows;
  /// Set if its manifest list is encrypted.
  std::optional<std::string> keyId;

  /// Nothing unless the summary has a number there.
  std::optional<int64_t> summaryCount(std::string_view key) const;
};

using SnapshotPtr = std::shared_ptr<const Snapshot>;

struct SnapshotRef {
  int64_t snapshotId = 0;
  /// If not, it is a tag.
  bool isBranch = true;
  std::optional<int32_t> minSnapshotsToKeep;
  std::optional<int64_t> maxSnapshotAgeMs;
  std::optional<int64_t> maxRefAgeMs;
};

struct SortField {
  int32_t sourceId = 0;
  Transform transform;
  bool ascending = true;
  bool nullsFirst = true;
};

struct SortOrder {
  /// 0 is for the order with no fields.
  int32_t orderId = 0;
  std::vector<SortField> fields;
};

struct SnapshotLogEntry {
  int64_t timestampMillis = 0;
  int64_t snapshotId = 0;
};

struct MetadataLogEntry {
  int64_t timestampMillis = 0;
  std::string file;
};

/// Parsing fills in what format version 1 may leave out, and sees that the current schema, spec and
/// snapshot exist.
struct TableMetadata {
  /// The file that it was read from. Empty until it is committed.
  std::string metadataFileLocation;
  /// All that the file says. A commit edits this, so that it loses nothing that Cerium does not
  /// read.
  std::shared_ptr<const nlohmann::ordered_json> json;

  int formatVersion = 2;
  /// Format version 1 allows none.
  std::string uuid;
  std::string location;
  int64_t lastSequenceNumber = 0;
  int64_t lastUpdatedMillis = 0;
  int32_t lastColumnId = 0;
  int32_t currentSchemaId = 0;
  std::vector<Schema> schemas;
  int32_t defaultSpecId = 0;
  std::vector<PartitionSpec> specs;
  int32_t lastPartitionId = kFirstPartitionFieldId - 1;
  int32_t defaultSortOrderId = 0;
  std::vector<SortOrder> sortOrders;
  std::map<std::string, std::string> properties;
  /// The current snapshot is that of the main branch.
  std::map<std::string, SnapshotRef> refs;
  std::vector<SnapshotPtr> snapshots;
  std::vector<SnapshotLogEntry> snapshotLog;
  std::vector<MetadataLogEntry> metadataLog;
  /// Of format version 3's row lineage.
  std::optional<int64_t> nextRowId;

  const Schema& schema() const { return *findSchema(currentSchemaId); }
  const PartitionSpec& spec() const { return *findSpec(defaultSpecId); }
  SnapshotPtr currentSnapshot() const { return snapshotOf(kMainBranch); }

  // These give null if there is none.

  const Schema* findSchema(int32_t id) const;
  const PartitionSpec* findSpec(int32_t id) const;
  SnapshotPtr findSnapshot(int64_t id) const;
  /// That of a branch or a tag.
  SnapshotPtr snapshotOf(const std::string& ref) const;
  /// In the current schema, or else in the last that has it.
  const NestedField* findField(int32_t id) const;

  /// The one that was current at the time, by the log. Nothing if the log starts later.
  std::optional<int64_t> snapshotIdAsOf(int64_t timestampMillis) const;
  /// The snapshot and those before it, newest first, as far as they have not expired.
  std::vector<SnapshotPtr> ancestorsOf(const SnapshotPtr& snapshot) const;
  /// The fields of the spec's partitions, with the ids of its own.
  std::vector<NestedField> partitionType(const PartitionSpec& spec) const;
  /// Those of all specs whose sources are still there, by id: the struct of `_partition`.
  std::vector<NestedField> unifiedPartitionType() const;
};

using TableMetadataPtr = std::shared_ptr<const TableMetadata>;

}  // namespace cerium::iceberg
