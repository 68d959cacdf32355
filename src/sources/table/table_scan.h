#pragma once

// Reads the data files that a table's metadata chose.

#include <functional>
#include <map>

#include "catalyst/connector/table.h"
#include "sources/file_listing.h"
#include "sources/table/file_schema.h"
#include "sources/table/row_positions.h"

namespace cerium {

/// A file of keys. It deletes the rows that are equal to one, where NULL equals NULL.
struct EqualityDeletes {
  DataFile file;
  std::string format = "parquet";
  /// The key's columns, which the table may since have dropped. A struct has only the key's fields.
  FileSchemaPtr keys;
};

struct FileScanTask {
  /// Its path is what a row's id holds.
  DataFile file;
  /// `parquet`, `orc` or `avro`.
  std::string format = "parquet";
  /// With those that are deleted.
  std::optional<int64_t> numRows;
  int64_t numDeletedRows = 0;
  /// The columns, by name, that have one value for the whole file, and are not read from it: those
  /// of its partition, and metadata columns. It may be null.
  std::shared_ptr<const std::map<std::string, Value>> constants;
  /// If set, a worker calls it once, when the file's turn comes.
  std::function<RowPositions()> deletedRows;
  std::vector<std::shared_ptr<const EqualityDeletes>> equalityDeletes;
};

using FileScanTasks = std::vector<FileScanTask>;

/// The names, beside kRowIdFile and kRowIdPosition, by which a table offers a row's place.
struct PlaceColumns {
  std::string file;
  std::string position;
  /// A struct as Spark's `_metadata`.
  std::string fileMetadata;
};

/// The rows of the tasks that are not deleted and pass the request's filters, in order, but that
/// files in Parquet come before others. No filter
/// that can throw sees a deleted row. A missing or damaged file raises FAILED_READ_FILE.
std::unique_ptr<Scan> newTableScan(FileSchemaPtr schema, FileScanTasks tasks, ScanRequest request,
                                   const TableContext& context, const PlaceColumns& places = {},
                                   const Properties& readOptions = {});

/// Runs such a scan on the workers, and hands its batches over in order on this thread. It serves
/// checkpoints, delete files and rewrites. It skips no file, whatever the settings say. A worker
/// may call it too.
void readTasks(FileSchemaPtr schema, FileScanTasks tasks, ScanRequest request,
               const TableContext& context, absl::FunctionRef<void(const Batch&)> consume);

}  // namespace cerium
