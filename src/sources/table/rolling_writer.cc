#include "sources/table/rolling_writer.h"

#include "sources/io/io_threads.h"
#include "sources/source_errors.h"

namespace cerium {
namespace {

/// No row group is made smaller than this for the sake of a file's size.
constexpr Row kMinRowsPerGroup = 1000;
/// A file that has this share of its target size is done.
constexpr double kFullShare = 0.9;
constexpr size_t kMaxFilesUnderWay = 16;

parquet::WriteOptions writeOptionsOf(const SourceOptions& options, const SqlConf& conf) {
  parquet::WriteOptions write = parquet::WriteOptions::of(options, conf);
  write.timestamps = parquet::TimestampLayout::kMicros;
  write.isLegacyFormat = false;
  write.annotatesVariants = true;
  write.notesSparkSchema = false;
  write.datetimeRebase = write.int96Rebase = {};
  return write;
}

std::vector<size_t> storedColumnsOf(const DataWriter::Options& options) {
  std::vector<size_t> columns;
  for (size_t i = 0; i < options.schema->schema.size(); ++i) {
    if (!std::ranges::contains(options.omittedColumns, i)) columns.push_back(i);
  }
  return columns;
}

FileSchema storedSchemaOf(const DataWriter::Options& options, std::span<const size_t> columns) {
  FileSchema stored;
  for (const size_t column : columns) {
    stored.schema.push_back(options.schema->schema[column]);
    stored.mappings.push_back(options.schema->mappings[column]);
  }
  if (!options.keepsNullability) {
    stored.schema = DataType::structOf(stored.schema).asNullable().fields();
  }
  return stored;
}

}  // namespace

WriteDestination::WriteDestination(DataWriter::Options options, const SqlConf& conf)
    : options_(std::move(options)),
      storedColumns_(storedColumnsOf(options_)),
      stored_(storedSchemaOf(options_, storedColumns_)),
      settings_(stored_, writeOptionsOf(SourceOptions(options_.formatOptions), conf)) {}

std::string WriteDestination::newPath(std::span<const Value> partition) {
  const std::scoped_lock lock(mutex_);
  return options_.newPath(partition, settings_.fileExtension());
}

void WriteDestination::publish(std::unique_ptr<PendingFile> file) {
  const std::scoped_lock lock(mutex_);
  if (published_.size() == kMaxFilesUnderWay) {
    std::future<void> oldest = std::move(published_.front());
    published_.pop_front();
    oldest.get();
  }
  // The file is let go before the future is ready, even on failure.
  const auto task = std::make_shared<std::packaged_task<void()>>(
      [held = std::move(file)]() mutable { std::exchange(held, nullptr)->finish(); });
  published_.push_back(task->get_future());
  ioThreads().submit([task] { (*task)(); });
}

std::exception_ptr WriteDestination::awaitPublished() {
  const std::scoped_lock lock(mutex_);
  std::exception_ptr failure;
  for (std::future<void>& file : std::exchange(published_, {})) {
    try {
      file.get();
    } catch (...) {
      if (!failure) failure = std::current_exception();
    }
  }
  return failure;
}

void RollingWriter::write(const Batch& rows, ThreadPool& threads) try {
  const auto target = static_cast<double>(destination_.options().targetFileSize);
  for (Row done = 0; done < rows.numRows;) {
    if (!writer_) open();
    const double bytesPerRow =
        partition_.bytesPerRow.value_or(static_cast<double>(rows.byteSize()) / rows.numRows);
    const double numFitting = (target - static_cast<double>(writer_->size())) / bytesPerRow;
    const auto count = static_cast<Row>(
        std::min<double>(std::max<double>(kMinRowsPerGroup, numFitting), rows.numRows - done));
    writeSome(rows, done, count, threads);
    done += count;
    if (static_cast<double>(writer_->size()) >= kFullShare * target) close();
  }
} catch (const std::filesystem::filesystem_error& error) {
  throw errors::failedWrite(file_.path, error);
}

void RollingWriter::close() try {
  if (!writer_) return;
  writer_->writeFooter();
  file_.size = writer_->size();
  file_.splitOffsets = writer_->rowGroupOffsets();
  std::span<const int64_t> sizes = writer_->leafSizes();
  for (const size_t column : destination_.storedColumns()) {
    file_.metrics[column].takeSizes(destination_.options().schema->schema[column].type, sizes);
  }
  writer_.reset();
  partition_.files.push_back(std::move(file_));
  destination_.publish(std::move(pending_));
} catch (const std::filesystem::filesystem_error& error) {
  throw errors::failedWrite(file_.path, error);
}

void RollingWriter::open() {
  file_ = {.path = destination_.newPath(partition_.values), .partition = partition_.values};
  file_.metrics.resize(destination_.options().schema->schema.size());
  pending_ = destination_.options().fileSystem->create(file_.path);
  writer_.emplace(destination_.settings(), pending_->localPath());
}

void RollingWriter::writeSome(const Batch& rows, Row offset, Row count, ThreadPool& threads) {
  writer_->write(rows, parquet::RowSet::range(offset, count), threads);
  threads.parallelFor(rows.columns.size(), [&](size_t i) {
    ColumnMetrics& metrics = file_.metrics[destination_.storedColumns()[i]];
    metrics.add(*rows.columns[i], destination_.stored().mappings[i], offset, count);
  });
  file_.numRows += count;
  partition_.bytesPerRow =
      static_cast<double>(writer_->size()) / static_cast<double>(file_.numRows);
}

}  // namespace cerium
