#pragma once

#include "sources/iceberg/iceberg_table.h"

namespace cerium::iceberg {

/// A table that describes another, such as `t.snapshots`. Null if there is none of that name.
/// Raises for one that Iceberg has and Cerium lacks.
TablePtr makeMetadataTable(IcebergTablePtr base, std::string_view name);

/// In any case.
bool isMetadataTableName(std::string_view name);

}  // namespace cerium::iceberg
