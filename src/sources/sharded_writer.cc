#include "sources/sharded_writer.h"

#include <absl/strings/numbers.h>

#include "base/thread_pool.h"
#include "sources/source_errors.h"
#include "vector/vector_builder.h"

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

uint64_t maxRecordsPerFile(const SourceOptions& options, const SqlConf& conf) {
  int64_t limit = conf.get(conf::kMaxRecordsPerFile);
  const std::optional<std::string> option = options.get("maxRecordsPerFile");
  if (option && !absl::SimpleAtoi(*option, &limit)) {
    throw errors::invalidOptionValue("maxRecordsPerFile", *option);
  }
  return limit > 0 ? limit : std::numeric_limits<uint64_t>::max();
}

/// Rows of the data columns, which knows its own size.
class ShardedWriter::RowBuffer {
 public:
  RowBuffer(std::span<const StructField> schema, MemoryTrackerPtr parent)
      : schema_(schema),
        parent_(std::move(parent)),
        memory_(std::make_shared<MemoryTracker>("a write's rows", parent_)) {
    for (const StructField& column : schema) columns_.emplace_back(column.type, memory_);
  }

  Row size() const { return columns_.front().size(); }
  size_t byteSize() const { return memory_->used(); }
  VectorBuilder& column(size_t index) { return columns_[index]; }

  void append(const Batch& batch, Row offset, Row count) {
    for (size_t i = 0; i < columns_.size(); ++i) {
      columns_[i].append(*batch.columns[i], offset, count);
    }
  }

  /// The rows keep their tracker, so that they no longer count here while they are written.
  Batch take() {
    Batch rows{.numRows = size()};
    for (VectorBuilder& column : columns_) rows.columns.push_back(column.finish());
    *this = RowBuffer(schema_, parent_);
    return rows;
  }

 private:
  std::span<const StructField> schema_;
  MemoryTrackerPtr parent_;
  MemoryTrackerPtr memory_;
  std::vector<VectorBuilder> columns_;
};

class ShardedWriter::Shard {
 public:
  Shard(const ShardedWriter& owner, NewFile newFile, bool needsFile)
      : owner_(owner),
        newFile_(std::move(newFile)),
        needsFile_(needsFile),
        rows_(owner.options_.schema, owner.memory_) {}

  RowBuffer& rows() { return rows_; }
  size_t byteSize() const { return rows_.byteSize(); }
  bool isOpen() const { return file_ != nullptr; }
  /// Full a batch early, so that its vectors do not double for the sake of a few rows.
  bool isFull() const {
    return rows_.size() > kRowGroupRows - kVectorSize || byteSize() >= kRowGroupBytes;
  }

  /// It leaves alone the rows that wait, so more of those may come meanwhile.
  void write(const Batch& rows, bool endsFile) {
    const uint64_t limit = owner_.options_.maxRecordsPerFile;
    for (Row done = 0; done < rows.numRows;) {
      if (!file_) openFile();
      const Row count = std::min<uint64_t>(rows.numRows - done, limit - rowsInFile_);
      file_->write(count == rows.numRows ? rows : copyOf(rows, done, count),
                   *owner_.options_.threads);
      done += count;
      rowsInFile_ += count;
      if (rowsInFile_ == limit) closeFile();
    }
    if (needsFile_ && numFiles_ == 0) openFile();
    if (endsFile && file_) closeFile();
  }

 private:
  /// Unlike a slice, it is flat at every depth, and its lists hold only their own elements.
  Batch copyOf(const Batch& rows, Row offset, Row count) const {
    RowBuffer part(owner_.options_.schema, owner_.memory_);
    part.append(rows, offset, count);
    return part.take();
  }

  void openFile() {
    file_ = newFile_(numFiles_++);
    rowsInFile_ = 0;
  }

  void closeFile() { std::exchange(file_, nullptr)->close(); }

  const ShardedWriter& owner_;
  NewFile newFile_;
  bool needsFile_;
  RowBuffer rows_;
  std::unique_ptr<OutputWriter> file_;
  size_t numFiles_ = 0;
  uint64_t rowsInFile_ = 0;
};

struct ShardedWriter::RowsToWrite {
  Shard* shard;
  size_t numBytes;
  Batch rows;
};

ShardedWriter::ShardedWriter(Options options)
    : options_(std::move(options)),
      memory_(std::make_shared<MemoryTracker>("a write", options_.memory)),
      budget_(options_.memory ? std::min(kMaxBudget, options_.memory->limit() / kBudgetsInLimit)
                              : kMaxBudget),
      unsorted_(std::make_unique<RowBuffer>(options_.schema, memory_)) {}

ShardedWriter::~ShardedWriter() {
  if (flush_.valid()) flush_.wait();
}

size_t ShardedWriter::addShard(NewFile newFile, bool needsFile) {
  shards_.push_back(std::make_unique<Shard>(*this, std::move(newFile), needsFile));
  return shards_.size() - 1;
}

void ShardedWriter::write(const Batch& batch, std::span<const size_t> numbers) {
  if (batch.numRows == 0) return;
  if (unsorted_->size() == 0 && std::ranges::count(numbers, numbers.front()) == batch.numRows) {
    Shard* shard = shards_[numbers.front()].get();
    shard->rows().append(batch, 0, batch.numRows);
    flushFull({&shard, 1});
  } else {
    unsorted_->append(batch, 0, batch.numRows);
    unsortedShards_.append_range(numbers);
    constexpr size_t kUnsortedInBudget = 8;
    if (unsorted_->size() > kMaxUnsortedRows - kVectorSize ||
        unsorted_->byteSize() > budget_ / kUnsortedInBudget) {
      distribute();
    }
  }
  keepWithinBudget();
}

void ShardedWriter::distribute() {
  std::vector<std::vector<Row>> rowsOf(shards_.size());
  std::vector<size_t> touched;
  for (Row row = 0; row < unsortedShards_.size(); ++row) {
    const size_t number = unsortedShards_[row];
    if (rowsOf[number].empty()) touched.push_back(number);
    rowsOf[number].push_back(row);
  }
  unsortedShards_.clear();

  const Batch rows = unsorted_->take();
  options_.threads->parallelFor(rows.columns.size(), [&](size_t column) {
    for (const size_t number : touched) {
      shards_[number]->rows().column(column).append(*rows.columns[column], rowsOf[number]);
    }
  });
  std::vector<Shard*> candidates;
  for (const size_t number : touched) candidates.push_back(shards_[number].get());
  flushFull(candidates);
}

void ShardedWriter::flushFull(std::span<Shard* const> candidates) {
  std::vector<Shard*> full;
  std::ranges::copy_if(candidates, std::back_inserter(full), &Shard::isFull);
  if (full.empty()) return;
  awaitFlush();
  const size_t numOpen = std::ranges::count_if(shards_, &Shard::isOpen);
  const size_t numToOpen = std::ranges::count(full, false, &Shard::isOpen);
  startFlush(full, numOpen + numToOpen > kMaxOpenFiles);
}

void ShardedWriter::keepWithinBudget() {
  if (memory_->used() > budget_) awaitFlush();
  if (memory_->used() <= budget_) return;
  std::vector<Shard*> largest;
  for (const auto& shard : shards_) largest.push_back(shard.get());
  std::ranges::sort(largest, std::greater(), &Shard::byteSize);
  size_t count = 0;
  for (size_t left = memory_->used(); count < largest.size() && left > budget_ / 4 * 3; ++count) {
    left -= largest[count]->byteSize();
  }
  // A lone shard keeps its file, since what an open file holds grows with their number.
  startFlush(std::span(largest).first(count), shards_.size() > 1);
  awaitFlush();
}

void ShardedWriter::startFlush(std::span<Shard* const> shards, bool endsFiles) {
  std::vector<RowsToWrite> groups;
  for (Shard* shard : shards) groups.push_back({shard, shard->byteSize(), shard->rows().take()});
  const auto task = std::make_shared<std::packaged_task<void()>>(
      [this, endsFiles, held = std::move(groups)]() mutable {
        // The rows are let go before the future is ready, even on failure.
        std::vector<RowsToWrite> left = std::move(held);
        options_.threads->parallelFor(left.size(), [&](size_t i) {
          // Encoded rows are held until their group is complete, and are no larger than these.
          const Reservation encoded(memory_, left[i].numBytes);
          left[i].shard->write(std::exchange(left[i].rows, {}), endsFiles);
        });
      });
  flush_ = task->get_future();
  options_.threads->submit([task] { (*task)(); });
}

void ShardedWriter::awaitFlush() {
  if (flush_.valid()) flush_.get();
}

void ShardedWriter::finish() {
  distribute();
  awaitFlush();
  std::vector<Shard*> all;
  for (const auto& shard : shards_) all.push_back(shard.get());
  startFlush(all, true);
  awaitFlush();
}

}  // namespace cerium
