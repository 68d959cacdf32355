#pragma once

// Writes the Parquet files of one commit.

#include <functional>

#include "sources/io/file_system.h"
#include "sources/table/column_metrics.h"
#include "sources/table/table_scan.h"

namespace cerium {

struct WrittenFile {
  std::string path;
  uint64_t size = 0;
  int64_t numRows = 0;
  std::vector<Value> partition;
  /// One for each column of the schema. Those that are omitted are empty.
  std::vector<ColumnMetrics> metrics;
  /// Where its row groups start.
  std::vector<int64_t> splitOffsets;
};

/// Sorts rows into partitions, within a budget of memory, and writes each one's files. One thread
/// uses it, which is not a worker.
class DataWriter {
 public:
  struct Options {
    FileSchemaPtr schema;
    /// The places of the columns that files leave out.
    std::vector<size_t> omittedColumns;
    /// A vector for each field of the partitions. Without it, there is one partition.
    std::function<std::vector<VectorPtr>(const Batch& rows)> partitionsOf;
    /// A path that no file has. `extension` is as `.snappy.parquet`. Workers call it, one at a
    /// time.
    std::function<std::string(std::span<const Value> partition, std::string_view extension)>
        newPath;
    FileSystemPtr fileSystem;
    /// Those of Parquet, such as `compression` and `maxRecordsPerFile`. Whatever they and the
    /// settings say, timestamps are INT64 microseconds, and dates are not rebased.
    Properties formatOptions;
    uint64_t targetFileSize = uint64_t{512} << 20;
    /// Whether a field that cannot be NULL is `required`.
    bool keepsNullability = false;
    MemoryTrackerPtr memory;
  };

  DataWriter(Options options, const TableContext& context);
  /// Removes its files, unless they are kept.
  ~DataWriter();

  /// Any number of rows, in vectors of any encoding.
  void write(const Batch& rows);
  /// Writes the rows of files that are not deleted.
  void copy(FileScanTasks tasks);
  /// No file is empty.
  std::vector<WrittenFile> finish();
  /// For when a commit names the files, or may have.
  void keep();

 private:
  class Files;

  std::unique_ptr<Files> files_;
};

}  // namespace cerium
