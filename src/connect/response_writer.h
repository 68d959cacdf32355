#pragma once

#include "connect/messages.h"
#include "connect/session_manager.h"

namespace cerium::connect {

/// Serializes an operation's responses, each with the ids that a client checks and one of its own.
class ResponseWriter {
 public:
  ResponseWriter(const SessionHolder& holder, const Operation& operation)
      : sessionId_(holder.id()),
        serverSideId_(holder.serverSideId()),
        operationId_(operation.id()) {}

  ResponseStream::Response write(proto::ExecutePlanResponse response) const {
    response.set_session_id(sessionId_);
    response.set_server_side_session_id(serverSideId_);
    response.set_operation_id(operationId_);
    response.set_response_id(Uuid::random().toString());
    return {response.response_id(), std::make_shared<std::string>(response.SerializeAsString())};
  }

 private:
  std::string sessionId_;
  std::string serverSideId_;
  std::string operationId_;
};

}  // namespace cerium::connect
