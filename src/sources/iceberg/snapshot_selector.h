#pragma once

// Time travel.

#include "catalyst/connector/table_catalog.h"
#include "sources/iceberg/table_metadata.h"

namespace cerium::iceberg {

/// Which rows of a table to read. By default, those of the main branch.
struct SnapshotSelector {
  /// A branch is followed, and may be written.
  std::optional<std::string> branch;
  /// A snapshot stays as it is, and has the schema that it was written with.
  std::optional<int64_t> snapshotId;
  /// Asks only for the rows that were appended after this snapshot, up to the end's.
  std::optional<int64_t> startSnapshotId;
  std::optional<int64_t> endSnapshotId;

  /// Raises if the table has no such snapshot, or if the spec names two.
  static SnapshotSelector of(const TableMetadata& table, const ReadSpec& spec);

  /// Whether it asks for the past, which cannot be written.
  bool isPinned() const { return snapshotId || startSnapshotId; }
  /// Null for a table that has none yet. Raises if the one that it names is gone.
  SnapshotPtr snapshot(const TableMetadata& table) const;
  const Schema& schema(const TableMetadata& table) const;
  /// Of an incremental read, oldest first. As in Iceberg, other operations are passed over.
  std::vector<SnapshotPtr> appends(const TableMetadata& table) const;

  bool operator==(const SnapshotSelector&) const = default;
};

}  // namespace cerium::iceberg
