#include "sources/table/snapshot_table.h"

#include <mutex>

#include "base/hash.h"
#include "sources/constant_column_statistics.h"
#include "sources/lru_cache.h"
#include "sources/parquet/table_statistics.h"
#include "sources/table/parquet_tasks.h"

namespace cerium {
namespace {

constexpr size_t kCacheBytes = 128 << 20;
/// About what is kept of each file, and of each column.
constexpr size_t kBytesPerFile = 512;
constexpr size_t kBytesPerColumn = 64 << 10;

/// Estimates about some data files. Footers and samples are read only once a column is asked about,
/// or if the metadata lacks the numbers of rows.
class FileEstimates {
 public:
  FileEstimates(FileSchemaPtr schema, const FileScanTasks& tasks, const SqlConf& conf)
      : schema_(std::move(schema)), options_(parquetOptionsOf(*schema_, SourceOptions({}), conf)) {
    for (const FileScanTask& task : tasks) {
      files_.push_back({task.numRows, task.numDeletedRows, task.file.size, task.constants});
      numBytes_ += static_cast<double>(task.file.size);
      if (task.format != "parquet") continue;
      parquetFiles_.push_back(task.file);
      fingerprint_ = combineHashes(fingerprint_, hashBytes(task.file.path));
    }
  }

  size_t byteSize() const {
    return (files_.size() * kBytesPerFile) + (schema_->schema.size() * kBytesPerColumn);
  }
  double numBytes() const { return numBytes_; }

  std::optional<double> rowCount(ThreadPool* threads) {
    const std::scoped_lock lock(mutex_);
    if (!numRows_) {
      double numRows = 0;
      for (const File& file : files_) {
        const std::optional<double> count = liveRowsOf(file, threads);
        if (!count) return std::nullopt;
        numRows += *count;
      }
      numRows_ = std::round(numRows);
    }
    return numRows_;
  }

  ColumnStat columnStat(size_t column, ThreadPool* threads) {
    const std::optional<double> numRows = rowCount(threads);
    const std::scoped_lock lock(mutex_);
    if (const auto& constant = asConstant(column, threads)) return constant->stat();
    ColumnStat stat = footers(threads).columnStat(column);
    if (stat.distinctCount && numRows) stat.distinctCount = std::min(*stat.distinctCount, *numRows);
    return stat;
  }

  VectorPtr sample(size_t column, ThreadPool* threads) {
    const std::scoped_lock lock(mutex_);
    if (parquetFiles_.empty()) return nullptr;
    const auto& constant = asConstant(column, threads);
    return constant ? constant->sample() : footers(threads).sample(column);
  }

 private:
  struct File {
    std::optional<int64_t> numRows;
    int64_t numDeletedRows;
    uint64_t size;
    std::shared_ptr<const std::map<std::string, Value>> constants;
  };

  parquet::TableStatistics& footers(ThreadPool* threads) {
    if (!footers_) {
      footers_ =
          parquet::TableStatistics::of(parquetFiles_, fingerprint_, schema_, options_, threads);
    }
    return *footers_;
  }

  std::optional<double> liveRowsOf(const File& file, ThreadPool* threads) {
    std::optional<double> numRows = file.numRows;
    if (!numRows && parquetFiles_.size() == files_.size() && footers(threads).rowCount()) {
      numRows = footers(threads).rowCountOf(&file - files_.data());
    }
    if (!numRows) return std::nullopt;
    return std::max(0.0, *numRows - static_cast<double>(file.numDeletedRows));
  }

  /// Nothing unless every file has a constant for the column.
  const std::optional<ConstantColumnStatistics>& asConstant(size_t column, ThreadPool* threads) {
    const auto [entry, isNew] = constantColumns_.try_emplace(column);
    const StructField& field = schema_->schema[column];
    if (!isNew || files_.empty()) return entry->second;
    std::vector<ConstantColumnStatistics::Run> runs;
    for (const File& file : files_) {
      if (!file.constants || !file.constants->contains(field.name)) return entry->second;
      runs.push_back({&file.constants->at(field.name), liveRowsOf(file, threads).value_or(0)});
    }
    entry->second.emplace(field.type, std::move(runs), footers(threads).sampleSize());
    return entry->second;
  }

  FileSchemaPtr schema_;
  parquet::ReadOptions options_;
  std::vector<File> files_;
  std::vector<DataFile> parquetFiles_;
  uint64_t fingerprint_ = 0;
  double numBytes_ = 0;

  std::mutex mutex_;
  std::optional<double> numRows_;
  std::shared_ptr<parquet::TableStatistics> footers_;
  std::map<size_t, std::optional<ConstantColumnStatistics>> constantColumns_;
};

std::shared_ptr<FileEstimates> findEstimates(const SnapshotTable& table) try {
  static LruCache<FileEstimates> cache(kCacheBytes);
  const std::string snapshot = table.snapshotKey();
  std::string key = fmt::format("{} {}", table.fileSchema()->hash(), snapshot);
  std::shared_ptr<FileEstimates> estimates = snapshot.empty() ? nullptr : cache.find(key);
  if (estimates) return estimates;
  const TableContext& context = table.context();
  const FileScanTasks tasks = table.planFiles({.threads = context.threads, .conf = &context.conf});
  estimates = std::make_shared<FileEstimates>(table.fileSchema(), tasks, context.conf);
  if (!snapshot.empty()) cache.insert(std::move(key), estimates, estimates->byteSize());
  return estimates;
} catch (const Error&) {
  // Nothing is known, and a scan will say why.
  return nullptr;
}

}  // namespace

class SnapshotTable::Estimates {
 public:
  /// Null if the table's files cannot be listed.
  FileEstimates* of(const SnapshotTable& table) {
    const std::scoped_lock lock(mutex_);
    if (!files_) files_ = findEstimates(table);
    return files_->get();
  }

 private:
  std::mutex mutex_;
  std::optional<std::shared_ptr<FileEstimates>> files_;
};

SnapshotTable::SnapshotTable(TableContext context)
    : context_(std::move(context)), estimates_(std::make_unique<Estimates>()) {}

SnapshotTable::~SnapshotTable() = default;

std::unique_ptr<Scan> SnapshotTable::newScan(ScanRequest request) const {
  FileScanTasks tasks = planFiles(request);
  return newTableScan(fileSchema(), std::move(tasks), std::move(request), context_, placeColumns(),
                      readOptions());
}

std::optional<double> SnapshotTable::rowCount() const {
  FileEstimates* files = estimates_->of(*this);
  return files ? files->rowCount(context_.threads) : std::nullopt;
}

double SnapshotTable::sizeInBytes() const {
  const FileEstimates* files = estimates_->of(*this);
  return files ? files->numBytes() : 0;
}

ColumnStat SnapshotTable::columnStat(size_t column) const {
  FileEstimates* files = column < schema().size() ? estimates_->of(*this) : nullptr;
  return files ? files->columnStat(column, context_.threads) : ColumnStat{};
}

VectorPtr SnapshotTable::sample(size_t column) const {
  FileEstimates* files = column < schema().size() ? estimates_->of(*this) : nullptr;
  return files ? files->sample(column, context_.threads) : nullptr;
}

}  // namespace cerium
