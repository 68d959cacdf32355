#pragma once

#include "sources/file_scan.h"
#include "sources/parquet/parquet_options.h"
#include "sources/table/task_columns.h"

namespace cerium {

parquet::ReadOptions parquetOptionsOf(const FileSchema& schema, const SourceOptions& given,
                                      const SqlConf& conf);

/// As newTableScan, for tasks whose files are all Parquet.
std::unique_ptr<FileScan> scanParquetTasks(TaskColumns columns, FileScanTasks tasks,
                                           ScanRequest request, const SourceOptions& options,
                                           const TableContext& context);

}  // namespace cerium
