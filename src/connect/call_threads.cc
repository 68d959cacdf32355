#include "connect/call_threads.h"

namespace cerium::connect {

CallThreads::~CallThreads() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_all();
  threads_.clear();
}

void CallThreads::submit(std::function<void()> task) {
  const std::scoped_lock lock(mutex_);
  if (numBusy_ + tasks_.size() == threads_.size()) threads_.emplace_back([this] { work(); });
  tasks_.push_back(std::move(task));
  wake_.notify_one();
}

void CallThreads::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    wake_.wait(lock, [this] { return stopping_ || !tasks_.empty(); });
    if (tasks_.empty()) return;
    const std::function<void()> task = std::move(tasks_.front());
    tasks_.pop_front();
    ++numBusy_;
    lock.unlock();
    task();
    lock.lock();
    --numBusy_;
  }
}

}  // namespace cerium::connect
