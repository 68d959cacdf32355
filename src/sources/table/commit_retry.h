#pragma once

#include <absl/functional/function_ref.h>

#include <chrono>
#include <cstdint>

namespace cerium {

struct RetryPolicy {
  int64_t maxRetries = 4;
  /// The wait doubles from the first to the second.
  std::chrono::milliseconds minWait{100};
  std::chrono::milliseconds maxWait = std::chrono::minutes(1);
  std::chrono::milliseconds totalTime = std::chrono::minutes(30);
};

/// Calls `attempt`, with the number of those before it, until it returns true. Returns false if the
/// policy runs out first. The waits vary at random, so that rivals fall out of step. What an
/// attempt raises is not retried.
bool retryWithBackoff(const RetryPolicy& policy, absl::FunctionRef<bool(int64_t)> attempt);

}  // namespace cerium
