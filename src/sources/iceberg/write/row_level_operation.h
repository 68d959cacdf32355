#pragma once

#include "sources/iceberg/write/content_writer.h"
#include "sources/table/removed_rows.h"

namespace cerium::iceberg {

/// Removes rows, by rewriting their files or by writing files of deletes, and notes that in an
/// update. Its arguments outlive it.
class RowLevelOperation {
 public:
  RowLevelOperation(const IcebergTable& table, const SparkWriteConf& conf, const WriteInfo& info,
                    ContentWriter& writer, SnapshotUpdate& update);

  void remove(const RemovedRows& rows);
  /// Removes the rows that pass the filters. A file that has no others goes unread, and all its
  /// rows count towards the result.
  int64_t deleteWhere();

 private:
  using Deletes = std::vector<PositionDeletes>;

  void removeFrom(std::span<const PlannedFile> files, const RemovedRows& rows);
  void copyOnWrite(Deletes deletes);
  void mergeOnRead(Deletes deletes);
  void takeOverDeletes(PositionDeletes& deletes);

  const IcebergTable& table_;
  const SparkWriteConf& conf_;
  ScanRequest request_;
  ContentWriter& writer_;
  SnapshotUpdate& update_;
};

}  // namespace cerium::iceberg
