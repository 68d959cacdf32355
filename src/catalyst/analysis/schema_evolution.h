#pragma once

// How a table changes to take rows of another schema, whose columns and fields match its own by
// name.

#include "catalyst/analysis/analysis_context.h"
#include "catalyst/connector/table.h"

namespace cerium {

inline constexpr ConfEntry<bool> kDeltaAutoMerge{"spark.databricks.delta.schema.autoMerge.enabled"};

/// What the table lacks comes last, at any depth, and types widen where the format lets a write do
/// that. Other differences in type are left to the caller, who casts or raises.
TableChanges evolveSchema(const Table& table, const Schema& source, NameResolver resolver);

/// The same for a DataFrame's write to a Delta table, which casts nothing: a TINYINT or a SMALLINT
/// widens as far as INT too, and it raises for the other differences.
TableChanges mergeSchema(const Table& table, const Schema& source, NameResolver resolver);

}  // namespace cerium
