#pragma once

#include "sources/iceberg/write/location_provider.h"
#include "sources/iceberg/write/metrics_config.h"
#include "sources/iceberg/write/snapshot_update.h"
#include "sources/iceberg/write/spark_write_conf.h"

namespace cerium::iceberg {

/// Some rows of a data file, which are to be deleted.
struct PositionDeletes {
  ContentFilePtr dataFile;
  RowPositions rows;
};

/// Writes the files of data and of deletes for one commit, and removes them unless they are kept.
/// The table and the conf outlive it.
class ContentWriter {
 public:
  ContentWriter(const IcebergTable& table, const SparkWriteConf& conf, MemoryTrackerPtr memory);

  void write(const Batch& rows) { data_->write(rows); }
  /// Writes the rows that the tasks do not delete.
  void copy(FileScanTasks tasks) { data_->copy(std::move(tasks)); }
  ContentFiles finishData();
  /// The data files are of one partition, and in the order of their paths.
  ContentFiles writeDeletes(std::span<const PositionDeletes> deletes);
  void keep();

 private:
  DataWriter::Options optionsFor(const FileWriteConf& conf) const;
  std::string newPath(int32_t specId, std::span<const Value> partition, std::string_view suffix);

  const IcebergTable& table_;
  const SparkWriteConf& conf_;
  const PartitionSpec& spec_;
  MemoryTrackerPtr memory_;
  LocationProvider locations_;
  MetricsConfig metrics_;
  std::string operationId_;
  std::atomic<int64_t> numFiles_ = 0;
  std::unique_ptr<DataWriter> data_;
  std::vector<std::unique_ptr<DataWriter>> deletes_;
};

}  // namespace cerium::iceberg
