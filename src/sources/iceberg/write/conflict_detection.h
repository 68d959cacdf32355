#pragma once

// Whether a write that was planned on one state of a table still holds on a later one. These raise
// errors::conflictingCommit if it does not.

#include "sources/iceberg/write/snapshot_update.h"
#include "sources/iceberg/write/spark_write_conf.h"

namespace cerium::iceberg {

/// The files were written with the schema and the spec of `start`.
void validateDefinition(const IcebergTable& start, const TableMetadata& current,
                        const SparkWriteConf& conf, WriteOperation operation);

/// Looks at what other writers have committed to the branch, as the isolation level asks.
void validateHistory(const IcebergTable& start, const TableMetadata& current,
                     const SparkWriteConf& conf, WriteOperation operation,
                     const SnapshotUpdate& update);

}  // namespace cerium::iceberg
