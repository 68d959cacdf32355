#include "sources/table/data_writer.h"

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <mutex>

#include "base/log.h"
#include "base/thread_pool.h"
#include "sources/parquet/parquet_writer.h"
#include "sources/sharded_writer.h"
#include "vector/copy.h"

namespace cerium {
namespace {

/// No row group is made smaller than this for the sake of a file's size.
constexpr Row kMinRowsPerGroup = 1000;
/// A file that has this share of its target size is done.
constexpr double kFullShare = 0.9;

parquet::WriteOptions writeOptionsOf(const SourceOptions& options, const SqlConf& conf) {
  parquet::WriteOptions write = parquet::WriteOptions::of(options, conf);
  write.timestamps = parquet::TimestampLayout::kMicros;
  write.isLegacyFormat = false;
  write.annotatesVariants = true;
  write.notesSparkSchema = false;
  write.datetimeRebase = write.int96Rebase = {};
  return write;
}

/// What the files of one write share.
struct Destination {
  Destination(DataWriter::Options given, const SqlConf& conf)
      : options(std::move(given)),
        stored(storedSchema()),
        settings(stored, writeOptionsOf(SourceOptions(options.formatOptions), conf)) {}

  FileSchema storedSchema() {
    FileSchema schema;
    for (size_t i = 0; i < options.schema->schema.size(); ++i) {
      if (std::ranges::contains(options.omittedColumns, i)) continue;
      storedColumns.push_back(i);
      schema.schema.push_back(options.schema->schema[i]);
      schema.mappings.push_back(options.schema->mappings[i]);
    }
    if (!options.keepsNullability) {
      schema.schema = DataType::structOf(schema.schema).asNullable().fields();
    }
    return schema;
  }

  std::string newPath(std::span<const Value> partition) {
    const std::scoped_lock lock(mutex);
    return options.newPath(partition, settings.fileExtension());
  }

  DataWriter::Options options;
  /// The places in the table of the columns of `stored`.
  std::vector<size_t> storedColumns;
  FileSchema stored;
  parquet::FileSettings settings;
  std::mutex mutex;
};

struct PartitionFiles {
  std::vector<Value> values;
  /// Each from when it may be at its path.
  std::vector<WrittenFile> files;
  /// In its files so far.
  std::optional<double> bytesPerRow;
};

/// Writes a partition's rows, and starts another file when one has reached the target size.
class RollingWriter final : public OutputWriter {
 public:
  RollingWriter(Destination& destination, PartitionFiles& partition)
      : destination_(destination), partition_(partition) {}

  void write(const Batch& rows, ThreadPool& threads) override {
    const auto target = static_cast<double>(destination_.options.targetFileSize);
    for (Row done = 0; done < rows.numRows;) {
      if (!writer_) open();
      const double bytesPerRow =
          partition_.bytesPerRow.value_or(static_cast<double>(rows.byteSize()) / rows.numRows);
      const double numFitting = (target - static_cast<double>(writer_->size())) / bytesPerRow;
      const auto count = static_cast<Row>(
          std::min<double>(std::max<double>(numFitting, kMinRowsPerGroup), rows.numRows - done));
      writeSome(rows, done, count, threads);
      done += count;
      if (static_cast<double>(writer_->size()) >= kFullShare * target) close();
    }
  }

  void close() override {
    if (!writer_) return;
    writer_->close();
    file_.splitOffsets = writer_->rowGroupOffsets();
    std::span<const int64_t> sizes = writer_->leafSizes();
    for (const size_t column : destination_.storedColumns) {
      file_.metrics[column].takeSizes(destination_.options.schema->schema[column].type, sizes);
    }
    writer_.reset();
    WrittenFile& written = partition_.files.emplace_back(std::move(file_));
    written.size = std::exchange(pending_, nullptr)->finish();
  }

 private:
  void open() {
    file_ = {.path = destination_.newPath(partition_.values), .partition = partition_.values};
    file_.metrics.resize(destination_.options.schema->schema.size());
    pending_ = destination_.options.fileSystem->create(file_.path);
    writer_.emplace(destination_.settings, pending_->localPath());
  }

  void writeSome(const Batch& rows, Row offset, Row count, ThreadPool& threads) {
    writer_->write(rows, parquet::RowSet::range(offset, count), threads);
    threads.parallelFor(rows.columns.size(), [&](size_t i) {
      file_.metrics[destination_.storedColumns[i]].add(
          *rows.columns[i], destination_.stored.mappings[i], offset, count);
    });
    file_.numRows += count;
    partition_.bytesPerRow =
        static_cast<double>(writer_->size()) / static_cast<double>(file_.numRows);
  }

  Destination& destination_;
  PartitionFiles& partition_;
  WrittenFile file_;
  std::unique_ptr<PendingFile> pending_;
  std::optional<parquet::ParquetWriter> writer_;
};

/// Equal only for identical values, so that 0.0 and -0.0 are partitions of their own.
void appendKey(std::string& key, const Vector& field, Row row) {
  const auto append = [&](const auto& value) {
    key.append(reinterpret_cast<const char*>(&value), sizeof(value));
  };
  append(field.isNull(row));
  if (field.isNull(row)) return;
  visitStorage(field.storage(), [&]<class T> {
    const T& value = field.values<T>()[row];
    if constexpr (std::same_as<T, String>) {
      append(value.size());
      key += value.view();
    } else if constexpr (std::floating_point<T>) {
      append(std::isnan(value) ? std::numeric_limits<T>::quiet_NaN() : value);
    } else {
      append(value);
    }
  });
}

}  // namespace

class DataWriter::Files {
 public:
  Files(Options options, const TableContext& context)
      : context_(context), destination_(std::move(options), context.conf) {
    const SourceOptions format(destination_.options.formatOptions);
    shards_.emplace(
        ShardedWriter::Options{.schema = destination_.stored.schema,
                               .maxRecordsPerFile = maxRecordsPerFile(format, context.conf),
                               .memory = destination_.options.memory,
                               .threads = context.threads});
  }

  ~Files() {
    shards_.reset();
    if (isKept_) return;
    for (const PartitionFiles& partition : partitions_) {
      for (const WrittenFile& file : partition.files) remove(file.path);
    }
  }

  void write(const Batch& rows) {
    Batch stored{.numRows = rows.numRows};
    for (const size_t column : destination_.storedColumns) {
      stored.columns.push_back(rows.columns[column]);
    }
    shards_->write(stored, partitionsOf(rows));
  }

  void copy(FileScanTasks tasks) {
    const Options& options = destination_.options;
    readTasks(options.schema, std::move(tasks),
              {.output = toAttributes(options.schema->schema), .memory = options.memory}, context_,
              [&](const Batch& rows) { write(rows); });
  }

  std::vector<WrittenFile> finish() {
    shards_->finish();
    std::vector<WrittenFile> files;
    for (const PartitionFiles& partition : partitions_) files.append_range(partition.files);
    return files;
  }

  void keep() { isKept_ = true; }

 private:
  /// The number of each row's partition, which is also that of its shard.
  std::vector<size_t> partitionsOf(const Batch& rows) {
    std::vector<VectorPtr> fields;
    if (destination_.options.partitionsOf) fields = destination_.options.partitionsOf(rows);
    for (VectorPtr& field : fields) field = normalize(field, Selection::all(rows.numRows));
    if (fields.empty()) return std::vector<size_t>(rows.numRows, findPartition("", fields, 0));
    std::vector<size_t> numbers(rows.numRows);
    std::string key;
    for (Row row = 0; row < rows.numRows; ++row) {
      key.clear();
      for (const VectorPtr& field : fields) appendKey(key, *field, row);
      numbers[row] = findPartition(key, fields, row);
    }
    return numbers;
  }

  size_t findPartition(const std::string& key, std::span<const VectorPtr> fields, Row row) {
    const auto [entry, isNew] = numberOfKey_.try_emplace(key, partitions_.size());
    if (isNew) {
      PartitionFiles& partition = partitions_.emplace_back();
      for (const VectorPtr& field : fields) partition.values.push_back(field->valueAt(row));
      shards_->addShard([this, &partition](size_t /*numFiles*/) {
        return std::make_unique<RollingWriter>(destination_, partition);
      });
    }
    return entry->second;
  }

  void remove(const std::string& path) const try {
    destination_.options.fileSystem->remove(path);
  } catch (const Error& error) {
    logWarning(fmt::format("A file that is in no table stays behind. {}", error.message()));
  }

  TableContext context_;
  Destination destination_;
  std::deque<PartitionFiles> partitions_;
  absl::flat_hash_map<std::string, size_t> numberOfKey_;
  std::optional<ShardedWriter> shards_;
  bool isKept_ = false;
};

DataWriter::DataWriter(Options options, const TableContext& context)
    : files_(std::make_unique<Files>(std::move(options), context)) {}

DataWriter::~DataWriter() = default;

void DataWriter::write(const Batch& rows) {
  for (Row done = 0; done < rows.numRows; done += kVectorSize) {
    const Row count = std::min(kVectorSize, rows.numRows - done);
    files_->write(count == rows.numRows ? rows : slice(rows, done, count));
  }
}

void DataWriter::copy(FileScanTasks tasks) { files_->copy(std::move(tasks)); }

std::vector<WrittenFile> DataWriter::finish() { return files_->finish(); }

void DataWriter::keep() { files_->keep(); }

}  // namespace cerium
