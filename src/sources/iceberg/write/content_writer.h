#pragma once

#include "sources/iceberg/write/location_provider.h"
#include "sources/iceberg/write/metrics_config.h"
#include "sources/iceberg/write/snapshot_update.h"
#include "sources/iceberg/write/spark_write_conf.h"

namespace cerium::iceberg {

/// Some rows of a data file, which are to be deleted.
struct PositionDeletes {
  const PlannedFile* file = nullptr;
  RowPositions rows;

  const ContentFile& dataFile() const { return *file->data.file; }
};

/// Writes the files of data and of deletes for one commit, and removes them unless they are kept.
/// The table and the conf outlive it.
class ContentWriter {
 public:
  ContentWriter(const IcebergTable& table, const SparkWriteConf& conf, MemoryTrackerPtr memory);
  ~ContentWriter();

  /// `rowIds` has the `_row_id` of updated rows, and is null for new ones.
  void write(const Batch& rows, const VectorPtr& rowIds);
  /// Writes the files' other rows, but for those that are deleted already.
  void copyWithout(std::span<const PositionDeletes> deletes);
  ContentFiles finishData();
  /// The data files are of one partition, and in the order of their paths.
  ContentFiles writePositionDeletes(std::span<const PositionDeletes> deletes);
  ContentFiles writeDeletionVectors(std::span<const PositionDeletes> deletes);
  void keep();

 private:
  DataWriter::Options optionsFor(const FileWriteConf& conf) const;
  std::string newPath(const std::string& partitionPath, std::string_view suffix);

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
  std::vector<std::string> uncommittedPuffinFiles_;
};

}  // namespace cerium::iceberg
