#pragma once

// Errors that name what Cerium does not serve, in the words of the client's API.

#include "connect/planner/connect_planner.h"

namespace cerium::connect {

/// Raises if any part of a plan is for streaming, ML, pipelines or the JVM, or is something that a
/// client newer than Spark 4.1 added, which the planner would otherwise pass over.
void refuseUnsupported(const proto::Plan& plan);
void refuseUnsupported(const proto::AnalyzePlanRequest& request);
/// The same for the message of a plug-in, which the plan holds only as bytes.
void refuseUnsupportedParts(const google::protobuf::Message& extension);

Error refusal(const proto::Relation& relation);
Error refusal(const proto::Command& command);

}  // namespace cerium::connect
