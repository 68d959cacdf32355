#pragma once

#include "catalyst/plans/relations.h"

namespace cerium {

/// Whether this is a table's `_metadata`. It has more underscores if a column has that name.
bool isMetadataColumn(const AttributeReference& column);

/// The same, or whether it is a metadata column of a table of DataSource V2 that `plan` reads.
bool isMetadataColumn(const AttributeReference& column, const LogicalPlan& plan);

/// Whether the name could be that of a `_metadata`.
bool isMetadataName(std::string_view name);

/// The table with its metadata column as the last of its output, or null if it has none.
Ptr<LogicalRelation> withMetadataColumn(const LogicalRelation& table);

/// Whether the table has a metadata column of that name, which none of its own columns hides.
bool hasMetadataColumn(const DataSourceV2Relation& table, std::string_view name);
/// The table with all those at the end of its output.
Ptr<DataSourceV2Relation> withMetadataColumns(const DataSourceV2Relation& table);

}  // namespace cerium
