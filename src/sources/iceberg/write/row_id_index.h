#pragma once

#include "base/memory.h"
#include "sources/iceberg/iceberg_table.h"

namespace cerium::iceberg {

/// Finds the `_row_id` of rows by their files and positions, so that an updated row keeps its own.
/// The table outlives it.
class RowIdIndex {
 public:
  /// The rows will be from the files that may meet the filters.
  RowIdIndex(const IcebergTable& table, const Expressions& filters, const MemoryTrackerPtr& memory);

  /// Takes what Write::remove does. The rows of a table that was just upgraded give NULL.
  VectorPtr idsOf(const Batch& places);

 private:
  /// From its first position on, up to the next run, an id is the position and the offset.
  struct Run {
    int64_t firstPosition;
    int64_t offset;
  };
  struct File {
    ManifestEntry entry;
    /// Empty until the file has been read. One that was never rewritten has just one.
    std::vector<Run> runs;
  };

  std::optional<int64_t> idOf(File& file, int64_t position);
  void readRuns(File& file);

  const IcebergTable& table_;
  MemoryTrackerPtr memory_;
  std::map<std::string, File, std::less<>> files_;
  size_t numRuns_ = 0;
  Reservation reservation_;
};

}  // namespace cerium::iceberg
