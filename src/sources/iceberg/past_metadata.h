#pragma once

#include "sources/iceberg/table_metadata.h"

namespace cerium::iceberg {

/// The metadata by which to read the manifests of a snapshot that has this schema. That is the
/// table's own, unless REPLACE TABLE has since given the id of a partition's source to a column of
/// an unrelated type. Then it is a copy, only for reading, in which this schema is the current one.
TableMetadataPtr metadataToRead(const TableMetadataPtr& table, const Schema& past);

}  // namespace cerium::iceberg
