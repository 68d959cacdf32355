#include "sources/buffer_pool.h"

namespace cerium {
namespace {

constexpr size_t kMaxFreeBuffers = 64;
constexpr size_t kMaxFreeBytes = 8 << 20;
constexpr size_t kSmallBuffer = 4096;

}  // namespace

Bytes BufferPool::allocate(size_t size) {
  std::unique_ptr<Buffer> buffer = free_->take(size);
  // The slack lets it serve the next page of the same column, which is seldom of just this size.
  if (!buffer) buffer = std::make_unique<Buffer>(size + (size / 16), tracker_);
  auto* data = buffer->data<uint8_t>();
  const auto giveBack = [list = std::weak_ptr(free_)](Buffer* released) {
    std::unique_ptr<Buffer> owned(released);
    if (const auto alive = list.lock()) alive->add(std::move(owned));
  };
  return {data, size, std::shared_ptr<Buffer>(buffer.release(), giveBack)};
}

std::unique_ptr<Buffer> BufferPool::FreeList::take(size_t size) {
  const std::scoped_lock lock(mutex_);
  for (auto candidate = buffers_.end(); candidate != buffers_.begin();) {
    const size_t capacity = (*--candidate)->size();
    if (capacity < size || capacity > (2 * size) + kSmallBuffer) continue;
    std::unique_ptr<Buffer> buffer = std::move(*candidate);
    buffers_.erase(candidate);
    bytes_ -= capacity;
    return buffer;
  }
  return nullptr;
}

void BufferPool::FreeList::add(std::unique_ptr<Buffer> buffer) {
  const std::scoped_lock lock(mutex_);
  bytes_ += buffer->size();
  buffers_.push_back(std::move(buffer));
  while (buffers_.size() > kMaxFreeBuffers || bytes_ > kMaxFreeBytes) {
    bytes_ -= buffers_.front()->size();
    buffers_.erase(buffers_.begin());
  }
}

}  // namespace cerium
