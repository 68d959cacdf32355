#pragma once

// A clustered table names its columns in a domain of metadata. Writers need not sort by them.

#include "catalyst/expressions/named_expressions.h"
#include "sources/delta/table_definition.h"

namespace cerium::delta {

inline constexpr std::string_view kClusteringDomain = "delta.clustering";
/// Shows them among a table's properties.
inline constexpr std::string_view kClusteringProperty = "clusteringColumns";

std::vector<NameParts> clusteringColumnsOf(const TableDefinition& table,
                                           const std::map<std::string, DomainMetadata>& domains);

/// Raises for columns that a table cannot be clustered by.
DomainMetadata clusteringDomain(const TableDefinition& table,
                                const std::vector<NameParts>& columns);

/// `[["a"],["b","c"]]`
std::string pathsToJson(const std::vector<NameParts>& paths);

}  // namespace cerium::delta
