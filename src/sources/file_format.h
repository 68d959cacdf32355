#pragma once

// What a format of files supplies. Listing, partitions and commits are the same for all formats.

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/sql_conf.h"
#include "sources/file_index.h"
#include "sources/file_scan.h"
#include "sources/inference_limits.h"
#include "sources/partition_filtering.h"
#include "sources/read_warnings.h"
#include "sources/skipped_files.h"
#include "sources/source_options.h"

namespace cerium {

/// Estimates about the columns that files hold. Nothing here raises, and any thread may ask.
class FileStatistics {
 public:
  virtual ~FileStatistics() = default;

  virtual std::optional<double> rowCount() const = 0;
  /// Of the file at this place in the index.
  virtual double rowCountOf(size_t file) const = 0;
  virtual ColumnStat columnStat(size_t column) = 0;
  /// As FileRelation::sample. The rows are in the order of the files.
  virtual VectorPtr sample(size_t column) = 0;
  virtual Row sampleSize() const = 0;
};

/// Writes one file. Nothing is held from one call to the next but what its end needs.
class OutputWriter {
 public:
  virtual ~OutputWriter() = default;

  /// Any number of rows, in vectors that are flat and in their types' own storage at every depth. A
  /// format that groups rows makes one group of them.
  virtual void write(const Batch& rows, ThreadPool& threads) = 0;
  /// Completes the file, so that it outlasts a loss of power.
  virtual void close() = 0;
};

/// Any thread may use it.
class OutputWriterFactory {
 public:
  virtual ~OutputWriterFactory() = default;

  /// `.snappy.parquet`
  virtual std::string fileExtension() const = 0;
  virtual std::unique_ptr<OutputWriter> newWriter(const std::filesystem::path& path) const = 0;
};

struct InferenceContext {
  ThreadPool& threads;
  ReadWarnings& warnings;
  SkippedFiles skipped;
  InferenceLimits limits;
};

/// A format, with the options and settings under which it reads and writes.
class FileFormat {
 public:
  virtual ~FileFormat() = default;

  /// `parquet`
  virtual std::string name() const = 0;
  /// Whether both read a file in the same way.
  virtual bool readsLike(const FileFormat& other) const = 0;

  /// Whether a file's name or first bytes are of this format. It may still be damaged.
  virtual bool recognizes(const DataFile& file) const = 0;

  /// Whether a field's metadata has a say in which stored one it is.
  virtual bool readsFieldMetadata() const { return false; }
  /// Whether a scan can be asked for `kRowIndexColumn`.
  virtual bool hasRowIndexes() const { return false; }
  /// As FileRelation::supportsNestedPruning.
  virtual bool supportsNestedPruning() const { return false; }

  /// Nothing if the files, of which there may be none, do not tell.
  virtual std::optional<Schema> inferSchema(std::span<const DataFile> files,
                                            const InferenceContext& context) const = 0;
  /// Raises if it cannot read such columns.
  virtual void checkReadSchema(const Schema& /*dataSchema*/) const {}
  virtual std::shared_ptr<FileStatistics> statistics(const FileIndexPtr& index,
                                                     const Schema& dataSchema,
                                                     ThreadPool& threads) const = 0;
  /// The request has no filters left that `files` answers for, and no metadata column. A file that
  /// cannot be read raises FAILED_READ_FILE when a reader gets to it, which can then open the next.
  virtual std::unique_ptr<FileScan> newScan(const Schema& dataSchema, SelectedFiles files,
                                            ScanRequest request,
                                            std::shared_ptr<ReadWarnings> warnings) const = 0;

  /// Raises if it cannot store the columns.
  virtual std::unique_ptr<OutputWriterFactory> prepareWrite(const Schema& dataSchema) const = 0;
};

using FileFormatPtr = std::shared_ptr<const FileFormat>;

/// Whether Spark has a format of files by this name, even one that Cerium lacks.
bool isFileFormatName(std::string_view name);

/// Case is ignored in the name.
FileFormatPtr lookUpFormat(std::string_view name, const SourceOptions& options,
                           const SqlConf& conf);

}  // namespace cerium
