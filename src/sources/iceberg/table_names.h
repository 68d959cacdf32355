#pragma once

// The names that lead into a table: `t.snapshots`, `t.branch_x`, `t.tag_x`, `t.snapshot_id_1` and
// `t.at_timestamp_1`. Each function serves a `loadTable`, and gives null if there is no such table.
// Its `load` knows only tables themselves, and gives null too.

#include "sources/iceberg/iceberg_table.h"

namespace cerium::iceberg {

TablePtr loadByName(const Identifier& name, const ReadSpec& spec,
                    absl::FunctionRef<IcebergTablePtr(const Identifier&, const ReadSpec&)> load);

/// A path has them after `#`.
TablePtr loadByPath(const std::string& path, const ReadSpec& spec,
                    absl::FunctionRef<IcebergTablePtr(const std::string&, const ReadSpec&)> load);

}  // namespace cerium::iceberg
