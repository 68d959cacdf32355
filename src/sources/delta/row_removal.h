#pragma once

#include "sources/delta/change_data_writer.h"
#include "sources/delta/deletion_vectors.h"
#include "sources/delta/write_operations.h"

namespace cerium::delta {

/// Takes rows out of a table: whole files by an action alone, and parts of files by a deletion
/// vector or by writing the rest again. The transaction and the metrics must outlive it.
class RowRemoval {
 public:
  RowRemoval(const OptimisticTransaction& transaction, WriteMetrics& metrics);
  /// Removes the vectors that it wrote, unless the transaction may have committed.
  ~RowRemoval();

  /// Their rows count as deleted, as far as their statistics tell.
  void addFiles(const AddFiles& files);
  /// As Write::remove.
  void addRows(const Batch& rowIds, RowChange change);
  /// The rows of these files that pass the filters.
  void addMatching(const AddFiles& files, const Expressions& filters,
                   const MemoryTrackerPtr& memory);

  /// Whether single rows go, so that the actions alone do not tell what has changed.
  bool removesSingleRows() const {
    return !deleted_.byFile().empty() || !updated_.byFile().empty();
  }
  void writeChanges(ChangeDataWriter& changes) const;

  /// The rows that stay in a file that is rewritten go to `data`.
  Actions finish(TransactionalWrite& data);

 private:
  /// Calls `visit` for each file that loses single rows.
  void forEachTouchedFile(absl::FunctionRef<void(const AddFile&, FileScanTask)> visit) const;
  void removeFile(const AddFile& file, Actions& actions);
  void maskRows(const AddFile& file, const FileScanTask& task, RowPositions rows, Actions& actions);

  const OptimisticTransaction& transaction_;
  WriteMetrics& metrics_;
  AddFiles wholeFiles_;
  RemovedRows deleted_;
  RemovedRows updated_;
  DeletionVectorWriter vectors_;
};

}  // namespace cerium::delta
