#pragma once

#include "sources/delta/transactional_write.h"
#include "sources/table/removed_rows.h"

namespace cerium::delta {

/// Writes a commit's part of the change data feed: each row that comes or goes, and why.
class ChangeDataWriter {
 public:
  ChangeDataWriter(const OptimisticTransaction& transaction, const WriteInfo& info);

  void writeNewRows(const Batch& rows, RowChange change);
  /// Reads those rows from a file.
  void writeOldRows(const FileScanTask& task, const RowPositions& positions, RowChange change);
  void writeDeletedFile(const FileScanTask& task);

  std::vector<AddCdcFile> finish();

 private:
  void write(Batch rows, std::string_view changeType);
  /// The batches have the rows' positions as one more column.
  void read(const FileScanTask& task, absl::FunctionRef<void(Batch)> consume) const;

  const OptimisticTransaction& transaction_;
  MemoryTrackerPtr memory_;
  TransactionalWrite files_;
};

}  // namespace cerium::delta
