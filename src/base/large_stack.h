#pragma once

// Plans are walked by recursion, so whatever walks them runs on a stack sized for the deepest one
// that we accept. The system commits a stack's pages only as they are touched.

#include <absl/functional/function_ref.h>
#include <pthread.h>

#include <functional>
#include <optional>
#include <utility>

namespace cerium {

/// The one limit on nesting: of SQL text, of expressions and of plans.
inline constexpr int kMaxDepth = 50'000;

/// A thread with room for kMaxDepth levels of recursion. The destructor joins it.
class LargeStackThread {
 public:
  explicit LargeStackThread(std::function<void()> body);
  LargeStackThread(LargeStackThread&& other) noexcept
      : handle_(std::exchange(other.handle_, std::nullopt)) {}
  LargeStackThread& operator=(LargeStackThread&&) = delete;
  ~LargeStackThread();

 private:
  std::optional<pthread_t> handle_;
};

/// Runs `body` on a large stack and waits for it: on this thread, if it has one. Errors pass
/// through.
void runOnLargeStack(absl::FunctionRef<void()> body);

}  // namespace cerium
