#pragma once

#include <functional>
#include <future>
#include <memory>
#include <vector>

#include "sources/file_format.h"

namespace cerium {

/// What the option or the setting of this name says.
uint64_t maxRecordsPerFile(const SourceOptions& options, const SqlConf& conf);

/// Writes rows to the files of their shards, such as partitions. Each shard's rows keep their
/// order.
///
/// A shard's rows wait in memory until they fill a row group, which the workers then write while
/// the next one gathers. When all that wait pass a budget, the shards with the most end their files
/// early. So memory and open files are bounded for any number of shards, and input that comes shard
/// by shard gives a file for each.
class ShardedWriter {
 public:
  struct Options {
    /// The columns of the files.
    Schema schema;
    uint64_t maxRecordsPerFile;
    /// The budget is a share of its limit.
    MemoryTrackerPtr memory;
    ThreadPool* threads;
  };

  /// Starts a shard's next file, given how many it has. Workers call it.
  using NewFile = std::function<std::unique_ptr<OutputWriter>(size_t numFiles)>;

  explicit ShardedWriter(Options options);
  ~ShardedWriter();

  /// Returns its number, which counts from 0. One that needs a file gets one even with no rows.
  size_t addShard(NewFile newFile, bool needsFile = false);
  /// `numbers` has each row's shard. Columns past those of the schema are left out.
  void write(const Batch& batch, std::span<const size_t> numbers);
  void finish();

 private:
  class RowBuffer;
  class Shard;
  struct RowsToWrite;

  /// Hands the unsorted rows to their shards.
  void distribute();
  void flushFull(std::span<Shard* const> candidates);
  void keepWithinBudget();
  /// Takes the shards' rows and leaves them to the workers. No other flush may be under way.
  void startFlush(std::span<Shard* const> shards, bool endsFiles);
  /// Waits for the flush that is under way, if any, and raises what it raised.
  void awaitFlush();

  Options options_;
  MemoryTrackerPtr memory_;
  size_t budget_;
  std::vector<std::unique_ptr<Shard>> shards_;

  /// Rows of mixed shards gather here, so that each shard then takes many at a time.
  std::unique_ptr<RowBuffer> unsorted_;
  std::vector<size_t> unsortedShards_;
  /// While it is valid, the shards' files belong to the workers.
  std::future<void> flush_;
};

}  // namespace cerium
