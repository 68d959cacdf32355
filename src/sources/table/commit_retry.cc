#include "sources/table/commit_retry.h"

#include <absl/random/random.h>

#include <algorithm>
#include <thread>

namespace cerium {

bool retryWithBackoff(const RetryPolicy& policy, absl::FunctionRef<bool(int64_t)> attempt) {
  // A table's properties may hold any number, which would overflow a count of nanoseconds.
  using Millis = std::chrono::duration<double, std::milli>;
  const auto start = std::chrono::steady_clock::now();
  absl::BitGen random;
  Millis wait = policy.minWait;
  for (int64_t number = 0; !attempt(number); ++number) {
    const Millis left = Millis(policy.totalTime) - (std::chrono::steady_clock::now() - start);
    if (number >= policy.maxRetries || left <= Millis::zero()) return false;
    wait = std::min<Millis>(wait, policy.maxWait);
    std::this_thread::sleep_for(std::min(left, wait * absl::Uniform(random, 0.5, 1.5)));
    wait *= 2;
  }
  return true;
}

}  // namespace cerium
