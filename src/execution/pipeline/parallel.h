#pragma once

#include "base/thread_pool.h"
#include "vector/selection.h"

namespace cerium {

/// Calls `body(first, count)` for each run of up to kVectorSize rows below `numRows`, in parallel.
/// Each worker goes through its share from the back.
inline void parallelForRows(ThreadPool& threads, Row numRows,
                            absl::FunctionRef<void(Row first, Row count)> body) {
  constexpr size_t kVectorsPerTask = 16;
  const size_t numVectors = (size_t{numRows} + kVectorSize - 1) / kVectorSize;
  threads.parallelFor((numVectors + kVectorsPerTask - 1) / kVectorsPerTask, [&](size_t task) {
    const size_t begin = task * kVectorsPerTask;
    for (size_t vector = std::min(numVectors, begin + kVectorsPerTask); vector-- > begin;) {
      const Row first = vector * kVectorSize;
      body(first, std::min(kVectorSize, numRows - first));
    }
  });
}

}  // namespace cerium
