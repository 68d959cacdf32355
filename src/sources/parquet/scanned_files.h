#pragma once

#include "sources/parquet/column_reader.h"
#include "sources/parquet/file_column.h"
#include "sources/parquet/reader_context.h"
#include "sources/partition_filtering.h"

namespace cerium::parquet {

/// For a column that is not read from the file. Its rows count from the place `firstRow`.
std::unique_ptr<ColumnReader> makeSuppliedReader(const ColumnMapping& column, int64_t firstRow);

/// A row group that a thread is about to read.
struct OpenRowGroup {
  const InputFile& file;
  const Footer& footer;
  size_t index;
  ReaderContext& context;

  const RowGroup& get() const { return footer.rowGroups[index]; }
  /// The mapping must outlive it.
  std::unique_ptr<ColumnReader> newReader(const ColumnMapping& column) const;
};

/// What a scan reads: the files of some folders, or those that a table's metadata chose. Any thread
/// may use it.
class ScannedFiles {
 public:
  virtual ~ScannedFiles() = default;

  virtual size_t size() const = 0;
  virtual const DataFile& at(size_t file) const = 0;
  virtual ColumnMapping map(size_t file, const Footer& footer, const StructField& column) const = 0;

  /// Whether a file of no bytes has no rows, rather than being damaged.
  virtual bool allowsEmptyFiles() const { return false; }
  /// As in SelectedFile.
  virtual const Error* heldError(size_t /*file*/) const { return nullptr; }
  /// None if no row of the group is deleted.
  virtual RowMasks masksOf(size_t /*file*/, const OpenRowGroup& /*group*/) const { return {}; }
};

std::unique_ptr<ScannedFiles> filesInFolders(SelectedFiles files, FileSchemaPtr schema,
                                             ReadOptions options);

}  // namespace cerium::parquet
