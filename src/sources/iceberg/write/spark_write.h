#pragma once

#include "sources/iceberg/iceberg_table.h"
#include "sources/iceberg/write/transaction.h"

namespace cerium::iceberg {

/// `table` is the transaction's current state. The write commits the transaction too.
std::unique_ptr<Write> newSparkWrite(IcebergTablePtr table, Transaction transaction,
                                     WriteInfo info);

}  // namespace cerium::iceberg
