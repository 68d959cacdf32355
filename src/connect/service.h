#pragma once

#include "connect/rpc_server.h"
#include "connect/session_manager.h"

namespace cerium::connect {

/// SparkConnectService: reads each request, finds its session and hands it to its handler.
class Service {
 public:
  Service(std::shared_ptr<SharedState> shared, SqlConf conf)
      : sessions_(std::move(shared), std::move(conf)) {}

  /// Whatever goes wrong becomes the failure of this one call.
  RpcResult handle(RpcCall& call);

 private:
  SessionManager sessions_;
};

}  // namespace cerium::connect
