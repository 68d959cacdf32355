#include "base/large_stack.h"

#include <exception>
#include <memory>
#include <system_error>

namespace cerium {
namespace {

constexpr size_t kStackBytes = size_t{512} << 20;

thread_local bool onLargeStack = false;

void* start(void* body) {
  onLargeStack = true;
  (*std::unique_ptr<std::function<void()>>(static_cast<std::function<void()>*>(body)))();
  return nullptr;
}

}  // namespace

LargeStackThread::LargeStackThread(std::function<void()> body) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  auto* owned = new std::function<void()>(std::move(body));
  pthread_t handle;
  const int status = pthread_create(&handle, &attributes, start, owned);
  pthread_attr_destroy(&attributes);
  if (status != 0) {
    delete owned;
    throw std::system_error(status, std::generic_category(), "Cannot start a thread");
  }
  handle_ = handle;
}

LargeStackThread::~LargeStackThread() {
  if (handle_) pthread_join(*handle_, nullptr);
}

void runOnLargeStack(absl::FunctionRef<void()> body) {
  if (onLargeStack) {
    body();
    return;
  }
  std::exception_ptr error;
  {
    const LargeStackThread thread([&] {
      try {
        body();
      } catch (...) {
        error = std::current_exception();
      }
    });
  }
  if (error) std::rethrow_exception(error);
}

}  // namespace cerium
