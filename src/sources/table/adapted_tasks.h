#pragma once

#include "sources/file_scan.h"
#include "sources/table/task_columns.h"

namespace cerium {

/// As newTableScan, for files in ORC or Avro. Each is a morsel, whose columns are read whole and as
/// it has them, and are then adapted to the table and filtered.
std::unique_ptr<FileScan> scanAdaptedTasks(TaskColumns columns, FileScanTasks tasks,
                                           ScanRequest request, const TableContext& context);

}  // namespace cerium
