#pragma once

#include "sources/parquet/file_column.h"
#include "sources/table/table_scan.h"

namespace cerium {

/// Tells which columns of a table are not read from a task's file, whatever its format.
struct TaskColumns {
  FileSchemaPtr schema;
  PlaceColumns places;

  /// A constant, a row's place, or a struct of those. Nothing for a column that is read.
  std::optional<parquet::ColumnMapping> supplied(const FileScanTask& task,
                                                 const StructField& column) const;
  /// The same, for a column of the key of equality deletes.
  std::optional<parquet::ColumnMapping> suppliedKey(const FileScanTask& task,
                                                    const FileSchema& keys, size_t column) const;
};

}  // namespace cerium
