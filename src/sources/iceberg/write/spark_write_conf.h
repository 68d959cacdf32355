#pragma once

#include "catalyst/connector/write.h"
#include "sources/iceberg/iceberg_table.h"

namespace cerium::iceberg {

enum class IsolationLevel : uint8_t {
  /// The statement takes effect on whatever the table holds by then.
  kNone,
  /// No other writer may have changed the rows that it changes.
  kSnapshot,
  /// Nor have added rows that it would have changed.
  kSerializable,
};

enum class RowRemoval : uint8_t {
  kCopyOnWrite,
  // The ways of merge-on-read. The first two write files of position deletes.
  kDeletesByFile,
  kDeletesByPartition,
  kDeletionVectors,
};

struct FileWriteConf {
  /// For the Parquet writer.
  Properties formatOptions;
  uint64_t targetFileSize = 0;
};

/// How to write: by the writer's options, else the session's settings, else the table's properties.
struct SparkWriteConf {
  /// Raises for what cannot be honoured.
  static SparkWriteConf of(const IcebergTable& table, const WriteInfo& info);

  std::string branch;
  /// Whether the branch stays where it is, until somebody has audited the snapshot.
  bool isStagedOnly = false;
  int32_t outputSpecId = 0;
  FileWriteConf dataFiles;
  FileWriteConf deleteFiles;
  RowRemoval removal = RowRemoval::kCopyOnWrite;
  /// Whether data files get the columns of row lineage, since old rows may move to them.
  bool carriesLineage = false;
  IsolationLevel isolationLevel = IsolationLevel::kNone;
  /// Other writers' commits count from after this one. Nothing for all of them.
  std::optional<int64_t> validateFromSnapshotId;
  /// For the snapshot's summary.
  Properties snapshotProperties;
};

/// The head of a branch. One that does not exist yet starts from the main branch's.
SnapshotPtr latestSnapshot(const TableMetadata& table, const std::string& branch);

}  // namespace cerium::iceberg
