#include "sources/table/removed_rows.h"

#include "vector/copy.h"

namespace cerium {

int64_t RemovedRows::add(const Batch& rowIds) {
  const Selection all = Selection::all(rowIds.numRows);
  const VectorPtr files = flatten(rowIds.columns[0], all);
  const VectorPtr positions = flatten(rowIds.columns[1], all);
  int64_t numNew = 0;
  auto file = byFile_.end();
  for (Row row = 0; row < rowIds.numRows; ++row) {
    require(!files->isNull(row) && !positions->isNull(row), "A removed row has no id");
    const std::string_view path = files->values<String>()[row].view();
    if (file == byFile_.end() || file->first != path) file = byFile_.find(path);
    if (file == byFile_.end()) file = byFile_.try_emplace(std::string(path)).first;
    numNew += file->second.add(positions->values<int64_t>()[row]) ? 1 : 0;
  }
  return numNew;
}

int64_t RemovedRows::addMatching(FileSchemaPtr schema, FileScanTasks tasks,
                                 const Expressions& filters, const MemoryTrackerPtr& memory,
                                 const TableContext& context) {
  const Schema ids = {{std::string(kRowIdFile), kStringType, false},
                      {std::string(kRowIdPosition), kLongType, false}};
  int64_t numRows = 0;
  readTasks(std::move(schema), std::move(tasks),
            {.output = toAttributes(ids), .filters = filters, .memory = memory}, context,
            [&](const Batch& rowIds) {
              add(rowIds);
              numRows += rowIds.numRows;
            });
  return numRows;
}

FileScanTask withoutRows(FileScanTask task, RowPositions rows) {
  task.numDeletedRows += static_cast<int64_t>(rows.size());
  task.deletedRows = [before = std::move(task.deletedRows),
                      added = std::make_shared<const RowPositions>(std::move(rows))] {
    RowPositions all = before ? before() : RowPositions();
    all.addAll(*added);
    return all;
  };
  return task;
}

}  // namespace cerium
