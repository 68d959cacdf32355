#pragma once

#include "sources/table/table_scan.h"

namespace cerium {

/// The rows that a commit removes, by the paths of their files.
class RemovedRows {
 public:
  /// As Write::remove. Returns how many of them are new.
  int64_t add(const Batch& rowIds);
  /// Adds the rows of the tasks that pass the filters, and returns how many they are.
  int64_t addMatching(FileSchemaPtr schema, FileScanTasks tasks, const Expressions& filters,
                      const MemoryTrackerPtr& memory, const TableContext& context);

  const std::map<std::string, RowPositions, std::less<>>& byFile() const { return byFile_; }

 private:
  std::map<std::string, RowPositions, std::less<>> byFile_;
};

/// The task, with these rows deleted too.
FileScanTask withoutRows(FileScanTask task, RowPositions rows);

}  // namespace cerium
