#pragma once

#include <delta_connect.pb.h>

#include "connect/planner/connect_planner.h"

namespace cerium::connect {

namespace delta_proto = ::delta::connect;

/// Raises if the extension is not of the message's type, or has parts that Cerium lacks.
void unpackExtension(const google::protobuf::Any& extension, google::protobuf::Message& message);

/// An UnresolvedDeltaTable.
PlanPtr transformDeltaTable(const delta_proto::Table& table, std::string commandName,
                            const SqlConf& conf);

}  // namespace cerium::connect
