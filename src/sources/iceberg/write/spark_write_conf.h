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
  int32_t outputSpecId = 0;
  FileWriteConf dataFiles;
  FileWriteConf deleteFiles;
  /// Whether rows are removed by files of deletes. If not, their files are rewritten.
  bool isMergeOnRead = false;
  /// Whether a file of deletes serves a whole partition. If not, it serves one data file.
  bool deletesByPartition = false;
  IsolationLevel isolationLevel = IsolationLevel::kNone;
  /// Other writers' commits count from after this one. Nothing for all of them.
  std::optional<int64_t> validateFromSnapshotId;
  /// For the snapshot's summary.
  Properties snapshotProperties;
};

/// The head of a branch. One that does not exist yet starts from the main branch's.
SnapshotPtr latestSnapshot(const TableMetadata& table, const std::string& branch);

}  // namespace cerium::iceberg
