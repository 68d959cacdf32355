#pragma once

#include "sources/delta/delta_table.h"

namespace cerium::delta {

/// It commits what the table has staged too, and may outlive the table.
std::unique_ptr<Write> makeDeltaWrite(const DeltaTableV2& table, WriteInfo info);

}  // namespace cerium::delta
