#include "sources/partitioned_writer.h"

#include <fmt/format.h>

#include "base/thread_pool.h"
#include "functions/cast/cast.h"
#include "sources/partition_paths.h"
#include "vector/copy.h"

namespace cerium {
namespace {

/// A row group is a scan's morsel, so it is kept small enough to share out among workers.
constexpr Row kRowGroupRows = 128 << 10;
constexpr size_t kRowGroupBytes = 128 << 20;
constexpr size_t kMaxBudget = size_t{1} << 30;
/// The rest of the limit is for encoding, and for the query that gives the rows.
constexpr size_t kBudgetsInLimit = 4;
constexpr size_t kMaxOpenFiles = 32;
constexpr Row kMaxUnsortedRows = 64 << 10;

}  // namespace

/// Rows of the data columns, which knows its own size.
class PartitionedWriter::RowBuffer {
 public:
  RowBuffer(std::span<const StructField> schema, MemoryTrackerPtr parent)
      : memory_(std::make_shared<MemoryTracker>("a write's rows", std::move(parent))) {
    for (const StructField& column : schema) columns_.emplace_back(column.type, memory_);
  }

  Row size() const { return columns_.front().size(); }
  size_t byteSize() const { return memory_->used(); }
  VectorBuilder& column(size_t index) { return columns_[index]; }

  void append(const Batch& batch) {
    for (size_t i = 0; i < columns_.size(); ++i)
      columns_[i].append(*batch.columns[i], 0, batch.numRows);
  }

  Batch take() {
    Batch rows{.numRows = size()};
    for (VectorBuilder& column : columns_) rows.columns.push_back(column.finish());
    return rows;
  }

 private:
  MemoryTrackerPtr memory_;
  std::vector<VectorBuilder> columns_;
};

class PartitionedWriter::PartitionWriter {
 public:
  PartitionWriter(const PartitionedWriter& owner, std::string path)
      : owner_(owner), path_(std::move(path)), rows_(owner.table_.dataColumns(), owner.memory_) {
    std::filesystem::create_directories(owner.options_.folder / path_);
  }

  const std::string& path() const { return path_; }
  RowBuffer& rows() { return rows_; }
  size_t byteSize() const { return rows_.byteSize(); }
  bool isOpen() const { return file_ != nullptr; }
  /// Full a batch early, so that its vectors do not double for the sake of a few rows.
  bool isFull() const {
    return rows_.size() > kRowGroupRows - kVectorSize || byteSize() >= kRowGroupBytes;
  }

  void flush(bool endsFile) {
    // Encoded rows are held until their group is complete, and are no larger than these.
    const Reservation encoded(owner_.memory_, byteSize());
    const Batch rows = rows_.take();
    const uint64_t limit = owner_.options_.maxRecordsPerFile;
    for (Row done = 0; done < rows.numRows;) {
      if (!file_) openFile();
      const Row count = std::min<uint64_t>(rows.numRows - done, limit - rowsInFile_);
      file_->write(count == rows.numRows ? rows : slice(rows, done, count),
                   *owner_.options_.threads);
      done += count;
      rowsInFile_ += count;
      if (rowsInFile_ == limit) closeFile();
    }
    // With no rows at all, a table that has no partitions gets a file that holds its schema.
    if (path_.empty() && numFiles_ == 0) openFile();
    if (endsFile && file_) closeFile();
  }

 private:
  /// Spark's names, which sort in the order of their writing.
  void openFile() {
    constexpr size_t kFilesPerPart = 1000;
    const std::string name = fmt::format("part-{:05}-{}{}c{:03}{}", numFiles_ / kFilesPerPart,
                                         owner_.options_.writeId, path_.empty() ? '-' : '.',
                                         numFiles_ % kFilesPerPart, owner_.format_.fileExtension());
    file_ = owner_.format_.newWriter(owner_.options_.folder / path_ / name);
    ++numFiles_;
    rowsInFile_ = 0;
  }

  void closeFile() { std::exchange(file_, nullptr)->close(); }

  const PartitionedWriter& owner_;
  std::string path_;
  RowBuffer rows_;
  std::unique_ptr<OutputWriter> file_;
  size_t numFiles_ = 0;
  uint64_t rowsInFile_ = 0;
};

PartitionedWriter::PartitionedWriter(const FileTable& table, const OutputWriterFactory& format,
                                     Options options)
    : table_(table),
      format_(format),
      options_(std::move(options)),
      memory_(std::make_shared<MemoryTracker>("a write", options_.memory)),
      budget_(options_.memory ? std::min(kMaxBudget, options_.memory->limit() / kBudgetsInLimit)
                              : kMaxBudget),
      unsorted_(std::make_unique<RowBuffer>(table.dataColumns(), memory_)) {
  for (const StructField& column : table.partitionColumns()) {
    casts_.push_back(makeCastKernel(column.type, kStringType, {.timeZone = options_.timeZone}));
  }
}

PartitionedWriter::~PartitionedWriter() = default;

size_t PartitionedWriter::addPartition(const std::string& path) {
  const auto [entry, isNew] = numberOfPath_.try_emplace(path, partitions_.size());
  if (isNew) partitions_.push_back(std::make_unique<PartitionWriter>(*this, path));
  return entry->second;
}

std::vector<size_t> PartitionedWriter::partitionsOf(const Batch& batch) {
  const Selection all = Selection::all(batch.numRows);
  const auto columns = std::span(batch.columns).last(casts_.size());
  std::vector<VectorPtr> texts;
  for (size_t i = 0; i < casts_.size(); ++i) {
    texts.push_back(flatten(casts_[i]->apply(columns.subspan(i, 1), all), all));
  }
  const auto textAt = [](const VectorPtr& column, Row row) {
    return column->isNull(row) ? std::string_view() : column->values<String>()[row].view();
  };

  std::vector<size_t> numbers(batch.numRows);
  std::string path;
  for (Row row = 0; row < batch.numRows; ++row) {
    const auto repeats = [&](const VectorPtr& column) {
      return textAt(column, row) == textAt(column, row - 1);
    };
    if (row > 0 && std::ranges::all_of(texts, repeats)) {
      numbers[row] = numbers[row - 1];
      continue;
    }
    path.clear();
    for (size_t i = 0; i < texts.size(); ++i) {
      appendPartitionName(path, table_.partitionColumns()[i].name, textAt(texts[i], row));
    }
    numbers[row] = addPartition(path);
  }
  return numbers;
}

void PartitionedWriter::write(const Batch& batch) {
  if (batch.numRows == 0) return;
  const std::vector<size_t> numbers = partitionsOf(batch);
  if (unsorted_->size() == 0 && std::ranges::count(numbers, numbers.front()) == batch.numRows) {
    PartitionWriter* partition = partitions_[numbers.front()].get();
    partition->rows().append(batch);
    flushFull({&partition, 1});
  } else {
    unsorted_->append(batch);
    unsortedPartitions_.append_range(numbers);
    constexpr size_t kUnsortedInBudget = 8;
    if (unsorted_->size() > kMaxUnsortedRows - kVectorSize ||
        unsorted_->byteSize() > budget_ / kUnsortedInBudget) {
      distribute();
    }
  }
  keepWithinBudget();
}

void PartitionedWriter::distribute() {
  std::vector<std::vector<Row>> rowsOf(partitions_.size());
  std::vector<size_t> touched;
  for (Row row = 0; row < unsortedPartitions_.size(); ++row) {
    const size_t number = unsortedPartitions_[row];
    if (rowsOf[number].empty()) touched.push_back(number);
    rowsOf[number].push_back(row);
  }
  unsortedPartitions_.clear();

  const Batch rows = unsorted_->take();
  options_.threads->parallelFor(rows.columns.size(), [&](size_t column) {
    for (const size_t number : touched) {
      partitions_[number]->rows().column(column).append(*rows.columns[column], rowsOf[number]);
    }
  });
  std::vector<PartitionWriter*> candidates;
  for (const size_t number : touched) candidates.push_back(partitions_[number].get());
  flushFull(candidates);
}

void PartitionedWriter::flushFull(std::span<PartitionWriter* const> candidates) {
  std::vector<PartitionWriter*> full;
  std::ranges::copy_if(candidates, std::back_inserter(full), &PartitionWriter::isFull);
  if (full.empty()) return;
  const size_t numOpen = std::ranges::count_if(partitions_, &PartitionWriter::isOpen);
  const size_t numToOpen = std::ranges::count(full, false, &PartitionWriter::isOpen);
  flush(full, numOpen + numToOpen > kMaxOpenFiles);
}

void PartitionedWriter::keepWithinBudget() {
  if (memory_->used() <= budget_) return;
  std::vector<PartitionWriter*> largest;
  for (const auto& partition : partitions_) largest.push_back(partition.get());
  std::ranges::sort(largest, std::greater(), &PartitionWriter::byteSize);
  size_t count = 0;
  for (size_t left = memory_->used(); count < largest.size() && left > budget_ / 4 * 3; ++count) {
    left -= largest[count]->byteSize();
  }
  // A lone partition keeps its file, since what an open file holds grows with their number.
  flush(std::span(largest).first(count), partitions_.size() > 1);
}

void PartitionedWriter::flush(std::span<PartitionWriter* const> partitions, bool endsFiles) {
  options_.threads->parallelFor(partitions.size(),
                                [&](size_t i) { partitions[i]->flush(endsFiles); });
}

std::vector<std::string> PartitionedWriter::finish() {
  distribute();
  std::vector<PartitionWriter*> all;
  std::vector<std::string> paths;
  for (const auto& partition : partitions_) {
    all.push_back(partition.get());
    paths.push_back(partition->path());
  }
  flush(all, true);
  return paths;
}

}  // namespace cerium
