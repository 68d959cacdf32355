#pragma once

// From format version 3 on, each row has an id, and the sequence number of its last change. A new
// row inherits both from its file. One that moves to another file takes them along, as columns.

#include "sources/iceberg/iceberg_table.h"

namespace cerium::iceberg {

inline constexpr int kRowLineageVersion = 3;

/// The columns, and then the two of the lineage.
std::vector<NestedField> withLineageColumns(std::vector<NestedField> columns);

/// Adds those two to rows that a commit makes or changes. `rowIds` is null for new rows.
Batch withLineageOfChange(Batch rows, VectorPtr rowIds);

/// Reads the rows that the task for a data file does not delete, with their lineage.
void readWithLineage(const IcebergTable& table, const ManifestEntry& dataFile, FileScanTask task,
                     const MemoryTrackerPtr& memory, absl::FunctionRef<void(const Batch&)> consume);

/// Reads the ids of all rows, deleted or not, of a data file that has a first row id. It needs no
/// worker, so a query may be running.
void readRowIds(const IcebergTable& table, const ManifestEntry& dataFile,
                const MemoryTrackerPtr& memory,
                absl::FunctionRef<void(std::span<const int64_t>)> consume);

/// Gives each manifest of data that has no row ids yet a range of them.
void assignRowIds(const TableMetadata& table, Snapshot& snapshot, ManifestFiles& manifests);

}  // namespace cerium::iceberg
