#include "connect/server.h"

#include "connect/rpc_server.h"
#include "connect/service.h"

namespace cerium::connect {

Server::Server(std::shared_ptr<SharedState> shared, SqlConf conf, const Options& options)
    : service_(std::make_unique<Service>(std::move(shared), std::move(conf))),
      rpc_(std::make_unique<RpcServer>(options.host, options.port,
                                       [this](RpcCall& call) { return service_->handle(call); })) {}

Server::~Server() = default;

std::string Server::url() const { return "sc://" + rpc_->address(); }

}  // namespace cerium::connect
