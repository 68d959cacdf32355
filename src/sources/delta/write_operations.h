#pragma once

// What a table's history says of a write, in Delta's words.

#include "catalyst/connector/write.h"
#include "sources/delta/staged_change.h"

namespace cerium::delta {

struct WriteMetrics {
  WriteSummary rows;
  /// Those that stay, and went to new files.
  int64_t numCopiedRows = 0;
  int64_t numOutputRows = 0;
  int64_t numAddedFiles = 0;
  int64_t numAddedBytes = 0;
  int64_t numRemovedFiles = 0;
  int64_t numRemovedBytes = 0;
  int64_t numAddedChangeFiles = 0;
  int64_t numDeletionVectorsAdded = 0;
  int64_t numDeletionVectorsRemoved = 0;
  int64_t numDeletionVectorsUpdated = 0;
  int64_t executionTimeMs = 0;
};

Operation describeWrite(const WriteInfo& info, const std::optional<StagedChange>& staged,
                        const TableMetadata& metadata, const WriteMetrics& metrics);

}  // namespace cerium::delta
