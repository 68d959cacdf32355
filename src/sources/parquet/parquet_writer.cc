#include "sources/parquet/parquet_writer.h"

#include <absl/strings/strip.h>
#include <fcntl.h>

#include <algorithm>
#include <numeric>

#include "base/thread_pool.h"
#include "sources/parquet/byte_reader.h"
#include "sources/parquet/leaf_writer.h"
#include "sources/parquet/spark_schema.h"
#include "sources/source_errors.h"

namespace cerium::parquet {
namespace {

void addFixedLengths(const DataType& type, const FieldMapping& mapping,
                     std::vector<uint32_t>& lengths) {
  if (!type.isNested()) lengths.insert(lengths.end(), numLeavesOf(type), mapping.fixedLength);
  for (size_t i = 0; i < type.fields().size(); ++i) {
    addFixedLengths(type.fields()[i].type, mapping.children[i], lengths);
  }
}

/// The largest come first, so that no worker starts a long one when the others are nearly done.
std::vector<size_t> columnsBySize(const Batch& rows) {
  std::vector<size_t> order(rows.columns.size());
  std::ranges::iota(order, 0);
  std::ranges::sort(order, std::greater(), [&](size_t i) { return rows.columns[i]->byteSize(); });
  return order;
}

class ParquetWriterFactory final : public OutputWriterFactory {
 public:
  explicit ParquetWriterFactory(FileSettings settings) : settings_(std::move(settings)) {}

  std::string fileExtension() const override { return settings_.fileExtension(); }

  std::unique_ptr<OutputWriter> newWriter(const std::filesystem::path& path) const override {
    return std::make_unique<ParquetWriter>(settings_, path);
  }

 private:
  FileSettings settings_;
};

}  // namespace

FileSettings::FileSettings(const FileSchema& schema, WriteOptions writeOptions)
    : columns(schema.schema),
      options(std::move(writeOptions)),
      footer(makeFooterTemplate(schema, options)),
      firstLeaves{0} {
  for (size_t i = 0; i < columns.size(); ++i) {
    addFixedLengths(columns[i].type, schema.mappings[i], fixedLengths);
    firstLeaves.push_back(fixedLengths.size());
  }
}

ParquetWriter::ParquetWriter(const FileSettings& settings, const std::filesystem::path& path)
    : settings_(settings),
      path_(path),
      file_(Descriptor::create(path)),
      footer_(*settings.footer),
      leafSizes_(settings.firstLeaves.back()) {
  append(kMagic);
}

void ParquetWriter::write(const Batch& batch, RowSet rows, ThreadPool& threads) try {
  const WriteOptions& options = settings_.options;
  const size_t rowSize = batch.byteSize() / std::max<Row>(batch.numRows, 1);
  const size_t groupRows = std::clamp<size_t>(
      options.maxRowGroupBytes / std::max<size_t>(rowSize, 1), 1, options.maxRowGroupRows);
  for (Row done = 0; done < rows.size();) {
    const Row count = std::min<size_t>(groupRows, rows.size() - done);
    writeRowGroup(batch, rows.slice(done, count), threads);
    done += count;
  }
} catch (const FormatError& error) {
  throw errors::failedWrite(path_, error.what());
} catch (const Error& error) {
  if (!error.condition().ends_with("WRITE_ANCIENT_DATETIME")) throw;
  throw errors::failedWrite(path_, absl::StripSuffix(error.what(), "."));
}

void ParquetWriter::close() {
  writeFooter();
  file_.sync();
}

void ParquetWriter::writeRowGroup(const Batch& batch, RowSet rows, ThreadPool& threads) {
  std::vector<EncodedChunk> chunks(leafSizes_.size());
  const std::vector<size_t> order = columnsBySize(batch);
  threads.parallelFor(order.size(), [&](size_t i) {
    const size_t column = order[i];
    size_t next = settings_.firstLeaves[column];
    shred(*batch.columns[column], settings_.columns[column], rows, [&](const ShreddedLeaf& leaf) {
      const uint32_t length = settings_.fixedLengths[next];
      chunks[next++] = length > 0 ? encodeFixedLeaf(leaf, length, settings_.options)
                                  : encodeLeaf(leaf, settings_.options);
    });
  });
  rowGroupOffsets_.push_back(static_cast<int64_t>(size_));
  footer_.addRowGroup(rows.size(), chunks, size_);
  for (size_t leaf = 0; leaf < chunks.size(); ++leaf) {
    append(chunks[leaf].bytes.view());
    leafSizes_[leaf] += static_cast<int64_t>(chunks[leaf].bytes.size());
  }
  startWriteBack();
}

void ParquetWriter::append(std::string_view bytes) {
  file_.write(bytes);
  size_ += bytes.size();
}

void ParquetWriter::startWriteBack() {
  constexpr uint64_t kStep = 4 << 20;
  const uint64_t end = size_ / kStep * kStep;
  if (end == writtenBack_) return;
  sync_file_range(file_.get(), writtenBack_, end - writtenBack_, SYNC_FILE_RANGE_WRITE);
  writtenBack_ = end;
}

std::unique_ptr<OutputWriterFactory> makeWriterFactory(const Schema& schema, WriteOptions options) {
  const Schema columns = DataType::structOf(schema).asNullable().fields();
  const FileSchema stored =
      options.writesFieldIds ? withFieldIds(columns) : FileSchema::byName(columns);
  return std::make_unique<ParquetWriterFactory>(FileSettings(stored, std::move(options)));
}

}  // namespace cerium::parquet
