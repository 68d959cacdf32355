#pragma once

#include "sources/delta/table_definition.h"

namespace cerium::delta {

/// Raises for a definition that Delta does not let a table be given. The fields of `before`, the
/// schema that is being altered, may keep what the protocol allows and only Spark does not make.
void checkNewDefinition(const TableDefinition& table, const Schema& before = {});

}  // namespace cerium::delta
