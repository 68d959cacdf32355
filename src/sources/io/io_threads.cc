#include "sources/io/io_threads.h"

namespace cerium {

ThreadPool& ioThreads() {
  constexpr size_t kNumThreads = 32;
  static ThreadPool threads(kNumThreads);
  return threads;
}

}  // namespace cerium
