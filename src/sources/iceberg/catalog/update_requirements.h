#pragma once

#include "sources/iceberg/table_metadata.h"
#include "sources/table/json.h"

namespace cerium::iceberg {

/// What a table must still be like for the updates to mean what they did on `base`, as the REST
/// protocol's requirements. `base` is null for a new table.
Json requirementsFor(const TableMetadata* base, const Json& updates);

}  // namespace cerium::iceberg
