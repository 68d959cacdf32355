#include "sources/table/table_scan.h"

#include <deque>

#include "base/thread_pool.h"
#include "sources/skipped_files.h"
#include "sources/table/parquet_tasks.h"

namespace cerium {
namespace {

/// What a scan works under: its query's settings and workers, or else the table's.
TableContext contextOf(const ScanRequest& request, const TableContext& table) {
  return {request.conf ? *request.conf : table.conf,
          request.threads ? request.threads : table.threads};
}

std::unique_ptr<FileScan> scanTasks(TaskColumns columns, FileScanTasks tasks, ScanRequest request,
                                    const TableContext& context) {
  request.threads = context.threads;
  request.filters.insert_range(request.filters.begin(),
                               std::exchange(request.partitionFilters, {}));
  for (const FileScanTask& task : tasks) {
    if (task.format == "parquet") continue;
    throw errors::notImplemented(fmt::format("a table's data files in {}", task.format));
  }
  return scanParquetTasks(std::move(columns), std::move(tasks), std::move(request), context);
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

}  // namespace

std::unique_ptr<Scan> newTableScan(FileSchemaPtr schema, FileScanTasks tasks, ScanRequest request,
                                   const TableContext& context, const PlaceColumns& places) {
  const TableContext own = contextOf(request, context);
  const SkippedFiles skipped =
      schema->followsFileSettings ? SkippedFiles(SourceOptions({}), own.conf) : SkippedFiles();
  return skipped.applyTo(
      scanTasks({std::move(schema), places}, std::move(tasks), std::move(request), own));
}

void readTasks(FileSchemaPtr schema, FileScanTasks tasks, ScanRequest request,
               const TableContext& context, absl::FunctionRef<void(const Batch&)> consume) {
  const TableContext own = contextOf(request, context);
  const auto scan = scanTasks({std::move(schema)}, std::move(tasks), std::move(request), own);
  readInOrder(*scan, own.threads, consume);
}

}  // namespace cerium
