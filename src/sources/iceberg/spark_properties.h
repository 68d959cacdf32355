#pragma once

#include "catalyst/catalog/catalog_table.h"
#include "sources/iceberg/table_metadata.h"

namespace cerium::iceberg {

/// The table's own, and those by which Spark shows its format, snapshot, order and identifiers.
Properties sparkPropertiesOf(const TableMetadata& table);

}  // namespace cerium::iceberg
