#include "sources/table/table_scan.h"

#include <deque>

#include "base/thread_pool.h"
#include "catalyst/expressions/attribute_set.h"
#include "sources/skipped_files.h"
#include "sources/table/adapted_tasks.h"
#include "sources/table/parquet_tasks.h"

namespace cerium {
namespace {

class ConcatenatedScan final : public FileScan {
 public:
  ConcatenatedScan(std::unique_ptr<FileScan> first, std::unique_ptr<FileScan> second)
      : scans_{std::move(first), std::move(second)} {}

  size_t numMorsels() const override { return scans_[0]->numMorsels() + scans_[1]->numMorsels(); }
  const DataFile& fileOf(size_t morsel) const override {
    const auto [scan, number] = locate(morsel);
    return scans_[scan]->fileOf(number);
  }
  std::unique_ptr<MorselReader> newReader() override { return std::make_unique<Reader>(*this); }

 private:
  class Reader final : public MorselReader {
   public:
    explicit Reader(const ConcatenatedScan& scan)
        : scan_(scan), readers_{scan.scans_[0]->newReader(), scan.scans_[1]->newReader()} {}

    void open(size_t morsel) override {
      const auto [scan, number] = scan_.locate(morsel);
      current_ = readers_[scan].get();
      current_->open(number);
    }
    std::optional<Batch> next() override { return current_->next(); }

   private:
    const ConcatenatedScan& scan_;
    std::array<std::unique_ptr<MorselReader>, 2> readers_;
    MorselReader* current_ = nullptr;
  };

  /// Its scan, and its number there.
  std::pair<size_t, size_t> locate(size_t morsel) const {
    const size_t numFirst = scans_[0]->numMorsels();
    if (morsel < numFirst) return {0, morsel};
    return {1, morsel - numFirst};
  }

  std::array<std::unique_ptr<FileScan>, 2> scans_;
};

/// What a scan works under: its query's settings and workers, or else the table's.
TableContext contextOf(const ScanRequest& request, const TableContext& table) {
  return {request.conf ? *request.conf : table.conf,
          request.threads ? request.threads : table.threads};
}

std::unique_ptr<FileScan> scanTasks(TaskColumns columns, FileScanTasks tasks, ScanRequest request,
                                    const SourceOptions& options, const TableContext& context) {
  request.threads = context.threads;
  request.filters.insert_range(request.filters.begin(),
                               std::exchange(request.partitionFilters, {}));
  const auto rest = std::ranges::stable_partition(
      tasks, [](const FileScanTask& task) { return task.format == "parquet"; });
  FileScanTasks others(std::from_range, rest | std::views::as_rvalue);
  tasks.erase(rest.begin(), rest.end());
  std::unique_ptr<FileScan> scan =
      scanParquetTasks(columns, std::move(tasks), request, options, context);
  if (others.empty()) return scan;
  return std::make_unique<ConcatenatedScan>(
      std::move(scan),
      scanAdaptedTasks(std::move(columns), std::move(others), std::move(request), context));
}

/// A morsel that is read ahead of its turn, a bounded part at a time.
struct ReadAhead {
  static constexpr size_t kMaxBatches = 32;

  void fill() try {
    if (!std::exchange(isOpen, true)) reader->open(morsel);
    while (!isDone && batches.size() < kMaxBatches) {
      std::optional<Batch> batch = reader->next();
      isDone = !batch;
      if (batch) batches.push_back(*std::move(batch));
    }
  } catch (...) {
    error = std::current_exception();
    isDone = true;
  }

  size_t morsel;
  std::unique_ptr<MorselReader> reader;
  std::vector<Batch> batches;
  std::exception_ptr error;
  bool isOpen = false;
  bool isDone = false;
};

/// Workers never wait for the consumer: in each round they read, and then it consumes.
void readInOrder(Scan& scan, ThreadPool* threads, absl::FunctionRef<void(const Batch&)> consume) {
  constexpr size_t kMaxMorselsAhead = 16;
  const size_t width = threads ? std::min(2 * threads->numThreads(), kMaxMorselsAhead) : 1;
  std::deque<ReadAhead> ahead;
  std::vector<std::unique_ptr<MorselReader>> idle;
  for (size_t next = 0; next < scan.numMorsels() || !ahead.empty();) {
    for (; next < scan.numMorsels() && ahead.size() < width; idle.pop_back()) {
      if (idle.empty()) idle.push_back(scan.newReader());
      ahead.push_back({next++, std::move(idle.back())});
    }
    if (ahead.size() == 1) {
      ahead.front().fill();
    } else {
      threads->parallelFor(ahead.size(), [&](size_t i) { ahead[i].fill(); });
    }
    for (; !ahead.empty(); ahead.pop_front()) {
      ReadAhead& first = ahead.front();
      for (const Batch& batch : std::exchange(first.batches, {})) consume(batch);
      if (first.error) std::rethrow_exception(first.error);
      if (!first.isDone) break;
      idle.push_back(std::move(first.reader));
    }
  }
}

/// A statement that changes rows or files asks where they are. If it missed some, it would damage
/// the table.
bool isForChange(const ScanRequest& request) {
  const AttributeSet columns = AttributeSet(request.output) + referencesOf(request.filters) +
                               referencesOf(request.partitionFilters);
  return std::ranges::any_of(columns, [](const AttributePtr& column) {
    return column->name == kRowIdFile || column->name == kRowIdPosition;
  });
}

}  // namespace

std::unique_ptr<Scan> newTableScan(FileSchemaPtr schema, FileScanTasks tasks, ScanRequest request,
                                   const TableContext& context, const PlaceColumns& places,
                                   const Properties& readOptions) {
  const TableContext own = contextOf(request, context);
  const SourceOptions options(readOptions);
  const SkippedFiles skipped = schema->followsFileSettings && !isForChange(request)
                                   ? SkippedFiles(options, own.conf)
                                   : SkippedFiles();
  return skipped.applyTo(
      scanTasks({std::move(schema), places}, std::move(tasks), std::move(request), options, own));
}

void readTasks(FileSchemaPtr schema, FileScanTasks tasks, ScanRequest request,
               const TableContext& context, absl::FunctionRef<void(const Batch&)> consume) {
  const TableContext own = contextOf(request, context);
  const auto scan =
      scanTasks({std::move(schema)}, std::move(tasks), std::move(request), SourceOptions({}), own);
  readInOrder(*scan, own.threads, consume);
}

}  // namespace cerium
