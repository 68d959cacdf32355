#pragma once

#include <optional>
#include <vector>

#include "catalyst/catalog/file_relation.h"
#include "sources/file_index.h"

namespace cerium {

struct SelectedPartition {
  const Partition* partition;
  /// What a partition filter raised. A scan raises it if one of the partition's rows passes.
  std::optional<Error> heldError;
};

/// What a scan is to read.
struct SelectedFiles {
  FileIndexPtr index;
  std::vector<SelectedPartition> partitions;
};

/// Applies the request's partition filters, and its runtime filters on partition columns, and takes
/// them out of it. It touches no file.
SelectedFiles selectPartitions(FileIndexPtr index, ScanRequest& request);

}  // namespace cerium
