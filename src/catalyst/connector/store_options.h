#pragma once

// The `fs.s3a.*` options of a reader, a writer or a statement. They say how to reach a table, and
// may hold secrets, so they stay out of plans and of the table's own metadata.

#include "catalyst/connector/table_catalog.h"

namespace cerium {

bool isStoreOption(std::string_view key);

/// Those among the options, with their keys in lower case.
Properties storeOptionsOf(const Properties& options);
/// Those that a new table's properties carry as `option.fs.s3a.*`.
Properties storeOptionsOf(const TableInfo& info);
/// Has the properties carry those among the options, unless they have their own.
void addStoreOptions(const Properties& options, Properties& properties);

}  // namespace cerium
