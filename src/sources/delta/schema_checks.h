#pragma once

#include "sources/delta/table_definition.h"

namespace cerium::delta {

/// Raises for a definition that Delta does not let a table be given.
void checkNewDefinition(const TableDefinition& table);

}  // namespace cerium::delta
