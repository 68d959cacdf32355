#include "cli/serve_command.h"

#include <fmt/format.h>
#include <semaphore.h>

#include <csignal>
#include <cstdio>

namespace cerium::cli {
namespace {

/// POSIX's semaphore is the one that a signal handler may post.
sem_t stopRequested;

/// A second signal of the kind ends the process at once.
void requestStop(int signal) {
  std::signal(signal, SIG_DFL);
  sem_post(&stopRequested);
}

}  // namespace

void runServe(std::shared_ptr<SharedState> shared, SqlConf conf,
              const connect::Server::Options& options) {
  sem_init(&stopRequested, 0, 0);
  std::signal(SIGINT, requestStop);
  std::signal(SIGTERM, requestStop);

  const connect::Server server(std::move(shared), std::move(conf), options);
  fmt::println("Serving Spark Connect at {}", server.url());
  std::fflush(stdout);
  // Any signal may cut the wait short.
  while (sem_wait(&stopRequested) != 0) {
  }
}

}  // namespace cerium::cli
