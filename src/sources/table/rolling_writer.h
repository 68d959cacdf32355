#pragma once

#include <deque>
#include <future>
#include <mutex>

#include "sources/parquet/parquet_writer.h"
#include "sources/table/data_writer.h"

namespace cerium {

/// What the files of one write share. Any thread may use it.
class WriteDestination {
 public:
  WriteDestination(DataWriter::Options options, const SqlConf& conf);

  const DataWriter::Options& options() const { return options_; }
  /// The columns that files hold, and their places in the table.
  const FileSchema& stored() const { return stored_; }
  const std::vector<size_t>& storedColumns() const { return storedColumns_; }
  const parquet::FileSettings& settings() const { return settings_; }

  std::string newPath(std::span<const Value> partition);
  /// Starts to make a complete file last at its path. Since each takes room on the local disk
  /// meanwhile, it waits if many are under way.
  void publish(std::unique_ptr<PendingFile> file);
  /// Waits for all of those, and then gives the first failure, if any.
  std::exception_ptr awaitPublished();

 private:
  DataWriter::Options options_;
  std::vector<size_t> storedColumns_;
  FileSchema stored_;
  parquet::FileSettings settings_;

  std::mutex mutex_;
  std::deque<std::future<void>> published_;
};

struct PartitionFiles {
  std::vector<Value> values;
  /// Each from when it may be at its path.
  std::vector<WrittenFile> files;
  /// In its last file.
  std::optional<double> bytesPerRow;
};

/// Writes a partition's rows, and starts another file when one has reached the target size.
class RollingWriter final : public OutputWriter {
 public:
  RollingWriter(WriteDestination& destination, PartitionFiles& partition)
      : destination_(destination), partition_(partition) {}

  void write(const Batch& rows, ThreadPool& threads) override;
  void close() override;

 private:
  void open();
  void writeSome(const Batch& rows, Row offset, Row count, ThreadPool& threads);

  WriteDestination& destination_;
  PartitionFiles& partition_;
  WrittenFile file_;
  std::unique_ptr<PendingFile> pending_;
  std::optional<parquet::ParquetWriter> writer_;
};

}  // namespace cerium
