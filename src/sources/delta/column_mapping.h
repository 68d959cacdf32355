#pragma once

// Under column mapping, files know each field by an id and a physical name that never change.

#include "sources/delta/field_tree.h"
#include "sources/delta/table_definition.h"

namespace cerium::delta {

/// What the property says, whether or not the protocol supports it.
ColumnMappingMode columnMappingModeOf(const Properties& configuration);

/// Raises for a field that lacks its id or its physical name.
std::vector<FieldMapping> fieldMappingsOf(const TableDefinition& table);

/// Gives each field that lacks them an id and a physical name, and raises the property that holds
/// the greatest id. With `keepsNames`, files exist that have the fields under their own names.
void assignColumnMapping(FieldTree& schema, Properties& configuration, bool keepsNames);

/// A path through structs, from names to physical names or back. Nothing if there is no such field.
std::optional<NameParts> toPhysicalPath(const TableDefinition& table, const NameParts& path);
std::optional<NameParts> toLogicalPath(const TableDefinition& table, const NameParts& path);
/// Null if there is none.
const StructField* findField(const Schema& schema, std::span<const std::string> path);

}  // namespace cerium::delta
