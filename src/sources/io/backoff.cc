#include "sources/io/backoff.h"

#include <absl/random/random.h>

#include <algorithm>
#include <cmath>
#include <thread>

namespace cerium {

void Backoff::wait(int retry) const {
  const double millis = std::min(std::ldexp(static_cast<double>(firstWait.count()), retry),
                                 static_cast<double>(std::max(firstWait, longestWait).count()));
  std::this_thread::sleep_for(
      std::chrono::duration<double, std::milli>(millis * absl::Uniform(absl::BitGen(), 0.5, 1.0)));
}

}  // namespace cerium
