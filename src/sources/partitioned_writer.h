#pragma once

#include <absl/container/flat_hash_map.h>

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "functions/function.h"
#include "sources/file_format.h"
#include "sources/file_table.h"
#include "vector/vector_builder.h"

namespace cerium {

/// Sorts rows into partitions and writes their files. Each partition's rows keep their order.
///
/// A partition's rows wait in memory until they fill a row group. When all that wait pass a budget,
/// the partitions with the most end their files early. So memory and open files are bounded for any
/// number of partitions, and input that comes partition by partition gives a file for each.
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
  ~PartitionedWriter();

  /// Makes the folder at a relative path, even if it gets no rows. Returns the partition's number.
  size_t addPartition(const std::string& path);
  void write(const Batch& batch);
  /// Returns the paths of the partitions.
  std::vector<std::string> finish();

 private:
  class RowBuffer;
  class PartitionWriter;

  /// The number of each row's partition.
  std::vector<size_t> partitionsOf(const Batch& batch);
  /// Hands the unsorted rows to their partitions.
  void distribute();
  void flushFull(std::span<PartitionWriter* const> candidates);
  void keepWithinBudget();
  void flush(std::span<PartitionWriter* const> partitions, bool endsFiles);

  const FileTable& table_;
  const OutputWriterFactory& format_;
  Options options_;
  MemoryTrackerPtr memory_;
  size_t budget_;
  /// For each partition column, to a string.
  std::vector<std::unique_ptr<ScalarKernel>> casts_;

  std::vector<std::unique_ptr<PartitionWriter>> partitions_;
  absl::flat_hash_map<std::string, size_t> numberOfPath_;

  /// Rows of mixed partitions gather here, so that each partition then takes many at a time.
  std::unique_ptr<RowBuffer> unsorted_;
  std::vector<size_t> unsortedPartitions_;
};

}  // namespace cerium
