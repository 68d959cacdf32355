#pragma once

#include <chrono>

namespace cerium {

/// How often a request is made again, and after what waits.
struct Backoff {
  int numRetries = 7;
  std::chrono::milliseconds firstWait{100};
  std::chrono::milliseconds longestWait{2000};

  /// Before the retry of this number, from 0. The waits double, and are partly random, so that
  /// those who failed together do not come back together.
  void wait(int retry) const;
};

}  // namespace cerium
