#pragma once

#include <memory>

#include "connect/server.h"

namespace cerium::cli {

/// `cerium serve`. Prints the address when clients can connect, and returns at SIGINT or SIGTERM.
void runServe(std::shared_ptr<SharedState> shared, SqlConf conf,
              const connect::Server::Options& options);

}  // namespace cerium::cli
