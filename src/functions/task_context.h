#pragma once

#include <cstddef>
#include <utility>

namespace cerium {

/// While it lives, names the partition whose rows this thread works on. Kernels know no operator,
/// so those that depend on the partition, such as `rand`, ask here.
class TaskContext {
 public:
  explicit TaskContext(size_t partitionId) : outer_(std::exchange(current(), partitionId)) {}
  TaskContext(const TaskContext&) = delete;
  TaskContext& operator=(const TaskContext&) = delete;
  ~TaskContext() { current() = outer_; }

  /// 0 outside a query.
  static size_t partitionId() { return current(); }

 private:
  static size_t& current() {
    thread_local size_t partitionId = 0;
    return partitionId;
  }

  size_t outer_;
};

}  // namespace cerium
