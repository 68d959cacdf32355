#pragma once

#include "catalyst/connector/table_change.h"
#include "sources/iceberg/write/transaction.h"

namespace cerium::iceberg {

/// Stages what ALTER TABLE asks.
Transaction applyTableChanges(const Transaction& transaction, const TableChanges& changes);

}  // namespace cerium::iceberg
