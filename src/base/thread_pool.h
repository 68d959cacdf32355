#pragma once

#include <absl/functional/function_ref.h>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <vector>

#include "base/large_stack.h"

namespace cerium {

/// The workers that all queries share. Tasks run in the order of their submission, so queries that
/// submit short tasks take turns. A task must neither block nor throw.
class ThreadPool {
 public:
  explicit ThreadPool(size_t numThreads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  /// Runs the tasks that are left, then ends the workers.
  ~ThreadPool();

  size_t numThreads() const { return numThreads_; }

  void submit(std::function<void()> task);

  /// Whether a task is waiting for a worker. A long task asks, to know when to give way.
  bool hasWaitingTasks() const { return numWaiting_.load(std::memory_order_relaxed) > 0; }

  /// Calls `body` with each index below `count`, and returns when all are done. The caller takes
  /// part, so this finishes even if every worker is busy. Rethrows the first error.
  void parallelFor(size_t count, absl::FunctionRef<void(size_t)> body);

 private:
  void work();

  size_t numThreads_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<std::function<void()>> tasks_;
  std::atomic<size_t> numWaiting_ = 0;
  bool stopping_ = false;
  std::vector<LargeStackThread> workers_;
};

}  // namespace cerium
