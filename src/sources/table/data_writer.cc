#include "sources/table/data_writer.h"

#include <absl/container/flat_hash_map.h>

#include <cmath>

#include "base/log.h"
#include "sources/sharded_writer.h"
#include "sources/table/rolling_writer.h"
#include "vector/copy.h"

namespace cerium {
namespace {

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
    const SourceOptions format(destination_.options().formatOptions);
    shards_.emplace(
        ShardedWriter::Options{.schema = destination_.stored().schema,
                               .maxRecordsPerFile = maxRecordsPerFile(format, context.conf),
                               .memory = destination_.options().memory,
                               .threads = context.threads});
  }

  ~Files() {
    // No file may turn up after it has been removed.
    shards_.reset();
    destination_.awaitPublished();
    if (isKept_) return;
    for (const PartitionFiles& partition : partitions_) {
      for (const WrittenFile& file : partition.files) remove(file.path);
    }
  }

  void write(const Batch& rows) {
    Batch stored{.numRows = rows.numRows};
    for (const size_t column : destination_.storedColumns()) {
      stored.columns.push_back(rows.columns[column]);
    }
    shards_->write(stored, partitionsOf(rows));
  }

  void copy(FileScanTasks tasks) {
    const Options& options = destination_.options();
    readTasks(options.schema, std::move(tasks),
              {.output = toAttributes(options.schema->schema), .memory = options.memory}, context_,
              [&](const Batch& rows) { write(rows); });
  }

  std::vector<WrittenFile> finish() {
    shards_->finish();
    if (const auto failure = destination_.awaitPublished()) std::rethrow_exception(failure);
    std::vector<WrittenFile> files;
    for (const PartitionFiles& partition : partitions_) files.append_range(partition.files);
    return files;
  }

  void keep() { isKept_ = true; }

 private:
  /// The number of each row's partition, which is also that of its shard.
  std::vector<size_t> partitionsOf(const Batch& rows) {
    std::vector<VectorPtr> fields;
    if (destination_.options().partitionsOf) fields = destination_.options().partitionsOf(rows);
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
    destination_.options().fileSystem->remove(path);
  } catch (const Error& error) {
    logWarning(fmt::format("A file that is in no table stays behind. {}", error.message()));
  }

  TableContext context_;
  WriteDestination destination_;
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
