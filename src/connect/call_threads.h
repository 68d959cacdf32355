#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <vector>

#include "base/large_stack.h"

namespace cerium::connect {

/// Threads for tasks that may block. No task waits for another: a thread is added when none is
/// idle, and is then kept for later tasks.
class CallThreads {
 public:
  /// Waits for the tasks that run.
  ~CallThreads();

  /// Raises, and drops the task, if the system refuses another thread.
  void submit(std::function<void()> task);

 private:
  void work();

  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<std::function<void()>> tasks_;
  size_t numBusy_ = 0;
  bool stopping_ = false;
  std::vector<LargeStackThread> threads_;
};

}  // namespace cerium::connect
