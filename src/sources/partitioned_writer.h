#pragma once

#include <absl/container/flat_hash_map.h>

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "functions/function.h"
#include "sources/file_table.h"
#include "sources/sharded_writer.h"

namespace cerium {

/// Sorts rows into partitions and buckets, and writes their files. A shard is one partition or, in
/// a bucketed table, one bucket of one partition.
class PartitionedWriter {
 public:
  struct Options {
    std::filesystem::path folder;
    /// Goes into each file's name.
    std::string writeId;
    uint64_t maxRecordsPerFile;
    std::string timeZone;
    /// The budget is a share of its limit.
    MemoryTrackerPtr memory;
    ThreadPool* threads;
  };

  PartitionedWriter(const FileTable& table, const OutputWriterFactory& format, Options options);

  /// Makes the folder at a relative path, even if it gets no rows. Returns the partition's number.
  size_t addPartition(const std::string& path);
  void write(const Batch& batch);
  /// Returns the paths of the partitions.
  std::vector<std::string> finish();

 private:
  bool hasOneShard() const { return table_.numPartitionColumns == 0 && !table_.bucketSpec; }
  /// Spark's names, which sort in the order of their writing.
  std::string fileName(size_t number, int bucket) const;
  /// The number of each row's partition.
  std::vector<size_t> partitionsOf(const Batch& batch);
  /// The number of each row's shard.
  std::vector<size_t> shardsOf(const Batch& batch);
  size_t findShard(size_t partition, int bucket);

  const FileTable& table_;
  const OutputWriterFactory& format_;
  Options options_;
  /// For each partition column, to a string.
  std::vector<std::unique_ptr<ScalarKernel>> casts_;
  /// Their places among the table's columns.
  std::vector<size_t> bucketColumns_;

  std::vector<std::string> partitionPaths_;
  absl::flat_hash_map<std::string, size_t> numberOfPath_;
  /// By partition and bucket.
  absl::flat_hash_map<std::pair<size_t, int>, size_t> numberOfShard_;
  /// Last, since it waits for the workers, which use the rest.
  ShardedWriter shards_;
};

}  // namespace cerium
