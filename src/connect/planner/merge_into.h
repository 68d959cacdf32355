#pragma once

#include "connect/planner/connect_planner.h"

namespace cerium::connect {

/// The command for `df.mergeInto`.
PlanPtr transformMergeInto(const proto::MergeIntoTableCommand& merge, ConnectPlanner& planner);

}  // namespace cerium::connect
