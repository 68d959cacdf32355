#pragma once

// Delta Connect, the extension of Spark Connect behind Python's `DeltaTable`.

#include "connect/planner/connect_planner.h"

namespace cerium::connect {

// Both refuse any other extension. A relation that stands for a command runs it.

PlanPtr transformRelationExtension(const google::protobuf::Any& extension, ConnectPlanner& planner);
PlanPtr transformCommandExtension(const google::protobuf::Any& extension, ConnectPlanner& planner);

}  // namespace cerium::connect
