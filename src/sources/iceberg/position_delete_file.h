#pragma once

#include <absl/container/flat_hash_map.h>

#include <mutex>

#include "sources/iceberg/manifest.h"
#include "sources/table/table_scan.h"

namespace cerium::iceberg {

/// A file of position deletes, or a Puffin file of deletion vectors. It is read once, when the
/// first data file needs it. Any thread may use it.
class PositionDeleteFile {
 public:
  PositionDeleteFile(FileScanTask task, SqlConf conf, MemoryTrackerPtr memory);

  /// `entry` is the manifest's for this file, or for one of its vectors.
  void addRowsOf(const std::string& dataFile, const ContentFile& entry, RowPositions& rows);

 private:
  void loadVectors();
  void loadPositions();
  void addPositions(const Batch& batch);

  FileScanTask task_;
  TableContext context_;
  MemoryTrackerPtr memory_;

  std::mutex mutex_;
  bool isLoaded_ = false;
  Reservation reservation_;
  std::string puffinFile_;
  absl::flat_hash_map<std::string, RowPositions> byDataFile_;
};

}  // namespace cerium::iceberg
