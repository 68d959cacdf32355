#include "base/thread_pool.h"

#include <algorithm>
#include <exception>
#include <memory>

namespace cerium {
namespace {

/// The state of one parallelFor. A helper that starts after the last index finds nothing to do, and
/// so never touches the caller's `body`.
struct Loop {
  Loop(size_t count, absl::FunctionRef<void(size_t)> body) : count(count), body(body) {}

  void run() {
    for (size_t index = next++; index < count; index = next++) {
      try {
        if (!failed) body(index);
      } catch (...) {
        if (!failed.exchange(true)) error = std::current_exception();
      }
      if (++done == count) done.notify_all();
    }
  }

  size_t count;
  absl::FunctionRef<void(size_t)> body;
  std::atomic<size_t> next = 0;
  std::atomic<size_t> done = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr error;
};

}  // namespace

ThreadPool::ThreadPool(size_t numThreads) : numThreads_(std::max<size_t>(numThreads, 1)) {}

ThreadPool::~ThreadPool() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_all();
  workers_.clear();
}

void ThreadPool::submit(std::function<void()> task) {
  {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    numWaiting_ = tasks_.size();
    // Workers start on demand, so that a trivial query on a large machine starts few.
    if (workers_.size() < numThreads_ && !stopping_) workers_.emplace_back([this] { work(); });
  }
  wake_.notify_one();
}

void ThreadPool::parallelFor(size_t count, absl::FunctionRef<void(size_t)> body) {
  const auto loop = std::make_shared<Loop>(count, body);
  for (size_t helper = 1; helper < std::min(count, numThreads_); ++helper) {
    submit([loop] { loop->run(); });
  }
  loop->run();
  for (size_t done = loop->done; done < count; done = loop->done) loop->done.wait(done);
  if (loop->error) std::rethrow_exception(loop->error);
}

void ThreadPool::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    wake_.wait(lock, [this] { return stopping_ || !tasks_.empty(); });
    if (tasks_.empty()) return;
    std::function<void()> task = std::move(tasks_.front());
    tasks_.pop_front();
    numWaiting_ = tasks_.size();
    lock.unlock();
    task();
    task = nullptr;
    lock.lock();
  }
}

}  // namespace cerium
