#pragma once

#include "sources/delta/delta_log.h"

namespace cerium::delta {

/// A task for each file, with its partition values and its deletion vector.
FileScanTasks toScanTasks(const DeltaLog& log, const TableDefinition& table, const AddFiles& files);

}  // namespace cerium::delta
