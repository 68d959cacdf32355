#include "sources/delta/row_removal.h"

#include <ranges>

#include "sources/delta/scan_tasks.h"
#include "sources/delta/statistics.h"
#include "sources/delta/table_features.h"

namespace cerium::delta {
namespace {

/// Null if there are none.
const RowPositions* rowsOfFile(const RemovedRows& removed, const std::string& path) {
  const auto found = removed.byFile().find(path);
  return found == removed.byFile().end() ? nullptr : &found->second;
}

}  // namespace

RowRemoval::RowRemoval(const OptimisticTransaction& transaction, WriteMetrics& metrics)
    : transaction_(transaction), metrics_(metrics), vectors_(transaction.log()) {}

RowRemoval::~RowRemoval() {
  if (!transaction_.mayHaveCommitted()) vectors_.discard();
}

void RowRemoval::addFiles(const AddFiles& files) {
  wholeFiles_.append_range(files);
  for (const AddFilePtr& file : files) {
    const std::optional<int64_t> numRows = file->numPhysicalRecords();
    if (numRows) metrics_.rows.numDeletedRows += *numRows - file->numDeletedRecords();
  }
}

void RowRemoval::addRows(const Batch& rowIds, RowChange change) {
  if (change == RowChange::kUpdate) {
    metrics_.rows.numUpdatedRows += updated_.add(rowIds);
  } else {
    metrics_.rows.numDeletedRows += deleted_.add(rowIds);
  }
}

void RowRemoval::addMatching(const AddFiles& files, const Expressions& filters,
                             const MemoryTrackerPtr& memory) {
  const TableDefinition& table = *transaction_.definition();
  const DeltaLog& log = transaction_.log();
  metrics_.rows.numDeletedRows += deleted_.addMatching(
      table.fileSchema, toScanTasks(log, table, files), filters, memory, log.context());
}

void RowRemoval::forEachTouchedFile(
    absl::FunctionRef<void(const AddFile&, FileScanTask)> visit) const {
  if (!removesSingleRows()) return;
  const DeltaLog& log = transaction_.log();
  AddFiles files;
  for (const AddFilePtr& file : transaction_.snapshot()->allFiles()) {
    const std::string path = log.absolutePath(file->path);
    if (rowsOfFile(deleted_, path) || rowsOfFile(updated_, path)) files.push_back(file);
  }
  require(files.size() >= std::max(deleted_.byFile().size(), updated_.byFile().size()),
          "A row's id names a file that the table lacks");
  FileScanTasks tasks = toScanTasks(log, *transaction_.definition(), files);
  for (const auto& [file, task] : std::views::zip(files, tasks)) visit(*file, std::move(task));
}

void RowRemoval::writeChanges(ChangeDataWriter& changes) const {
  for (const FileScanTask& task :
       toScanTasks(transaction_.log(), *transaction_.definition(), wholeFiles_)) {
    changes.writeDeletedFile(task);
  }
  forEachTouchedFile([&](const AddFile&, const FileScanTask& task) {
    if (const RowPositions* rows = rowsOfFile(deleted_, task.file.path)) {
      changes.writeOldRows(task, *rows, RowChange::kInsertOrDelete);
    }
    if (const RowPositions* rows = rowsOfFile(updated_, task.file.path)) {
      changes.writeOldRows(task, *rows, RowChange::kUpdate);
    }
  });
}

Actions RowRemoval::finish(TransactionalWrite& data) {
  const bool masks = isFeatureEnabled(*transaction_.definition(), "deletionVectors");
  Actions actions;
  FileScanTasks rewritten;
  for (const AddFilePtr& file : wholeFiles_) removeFile(*file, actions);
  forEachTouchedFile([&](const AddFile& file, FileScanTask task) {
    RowPositions rows;
    for (const RemovedRows* removed : {&deleted_, &updated_}) {
      if (const RowPositions* some = rowsOfFile(*removed, task.file.path)) rows.addAll(*some);
    }
    const bool losesAll = task.numRows == task.numDeletedRows + static_cast<int64_t>(rows.size());
    // A file with a deletion vector must state its number of rows.
    if (masks && task.numRows && !losesAll) return maskRows(file, task, std::move(rows), actions);
    removeFile(file, actions);
    if (!losesAll) rewritten.push_back(withoutRows(std::move(task), std::move(rows)));
  });
  vectors_.finish();
  if (!rewritten.empty()) data.copy(std::move(rewritten));
  return actions;
}

void RowRemoval::removeFile(const AddFile& file, Actions& actions) {
  actions.emplace_back(file.remove());
  ++metrics_.numRemovedFiles;
  metrics_.numRemovedBytes += file.size;
  if (file.deletionVector) ++metrics_.numDeletionVectorsRemoved;
}

void RowRemoval::maskRows(const AddFile& file, const FileScanTask& task, RowPositions rows,
                          Actions& actions) {
  if (task.deletedRows) {
    rows.addAll(task.deletedRows());
    ++metrics_.numDeletionVectorsRemoved;
    ++metrics_.numDeletionVectorsUpdated;
  }
  ++metrics_.numDeletionVectorsAdded;
  AddFile masked = file;
  masked.dataChange = true;
  masked.stats = withWideBounds(*file.stats);
  masked.deletionVector = vectors_.add(rows);
  actions.emplace_back(file.remove());
  actions.emplace_back(std::move(masked));
}

}  // namespace cerium::delta
