#pragma once

#include <memory>

#include "sources/descriptor.h"
#include "sources/file_format.h"
#include "sources/parquet/footer_writer.h"

namespace cerium::parquet {

/// What all the files of one write have in common.
struct FileSettings {
  /// Raises for a type that Parquet lacks.
  FileSettings(const FileSchema& schema, WriteOptions writeOptions);

  /// `.snappy.parquet`
  std::string fileExtension() const { return options.codecExtension + ".parquet"; }

  Schema columns;
  WriteOptions options;
  std::shared_ptr<const FooterTemplate> footer;
  /// For each column, and then the number of leaves.
  std::vector<size_t> firstLeaves;
  /// For each leaf, as in FieldMapping.
  std::vector<uint32_t> fixedLengths;
};

class ParquetWriter final : public OutputWriter {
 public:
  /// The settings must outlive it.
  ParquetWriter(const FileSettings& settings, const std::filesystem::path& path);

  void write(const Batch& rows, ThreadPool& threads) override {
    write(rows, RowSet::range(0, rows.numRows), threads);
  }
  void write(const Batch& batch, RowSet rows, ThreadPool& threads);
  void close() override;
  /// As `close`, for a caller that makes the file last in its own way.
  void writeFooter() { append(footer_.finish(size_).view()); }

  // These count what has been written so far.

  uint64_t size() const { return size_; }
  const std::vector<int64_t>& rowGroupOffsets() const { return rowGroupOffsets_; }
  const std::vector<int64_t>& leafSizes() const { return leafSizes_; }

 private:
  void writeRowGroup(const Batch& batch, RowSet rows, ThreadPool& threads);
  void append(std::string_view bytes);
  /// Has the disk work while the next rows are encoded, so that `close` has little to wait for. It
  /// is only a hint: a failure to write shows there.
  void startWriteBack();

  const FileSettings& settings_;
  std::string path_;
  Descriptor file_;
  FooterWriter footer_;
  uint64_t size_ = 0;
  uint64_t writtenBack_ = 0;
  std::vector<int64_t> rowGroupOffsets_;
  std::vector<int64_t> leafSizes_;
};

/// Writes Spark's layouts, in which every column is optional. Raises for a type that Parquet lacks.
std::unique_ptr<OutputWriterFactory> makeWriterFactory(const Schema& schema, WriteOptions options);

}  // namespace cerium::parquet
