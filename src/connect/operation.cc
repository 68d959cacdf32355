#include "connect/operation.h"

#include "execution/batch_stream.h"

namespace cerium::connect {

Operation::Operation(std::string id, std::vector<std::string> tags)
    : id_(std::move(id)), tags_(std::move(tags)) {}

Operation::~Operation() = default;

BatchStream& Operation::adopt(std::unique_ptr<BatchStream> stream) {
  const std::scoped_lock lock(mutex_);
  if (!running_) throw errors::cancelled();
  stream_ = std::move(stream);
  return *stream_;
}

bool Operation::interrupt() {
  const std::scoped_lock lock(mutex_);
  if (stream_) stream_->cancel();
  return std::exchange(running_, false);
}

void Operation::finish() {
  // Destroying a stream waits for its query, so it happens after the lock is released.
  std::unique_ptr<BatchStream> finished;
  const std::scoped_lock lock(mutex_);
  running_ = false;
  finished = std::move(stream_);
}

}  // namespace cerium::connect
