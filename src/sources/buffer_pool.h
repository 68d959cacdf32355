#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "base/memory.h"

namespace cerium {

/// Part of a buffer, which it keeps alive. At least Buffer::kPadding bytes past its end can be
/// read.
struct Bytes {
  uint8_t* data = nullptr;
  size_t size = 0;
  std::shared_ptr<const void> owner;

  Bytes slice(size_t offset, size_t length) const { return {data + offset, length, owner}; }
  Bytes from(size_t offset) const { return slice(offset, size - offset); }
  std::span<const uint8_t> span() const { return {data, size}; }

  template <class T>
  T* as() const {
    return reinterpret_cast<T*>(data);
  }
};

/// Hands out the buffers that came back last, which are mapped and likely to be in cache. A buffer
/// may outlive the pool, and any thread may let go of it.
class BufferPool {
 public:
  explicit BufferPool(MemoryTrackerPtr tracker) : tracker_(std::move(tracker)) {}

  /// Aligned to 16, and the padding past its end can be written too.
  Bytes allocate(size_t size);

  const MemoryTrackerPtr& tracker() const { return tracker_; }

 private:
  class FreeList {
   public:
    /// Null if none is of a fitting size.
    std::unique_ptr<Buffer> take(size_t size);
    void add(std::unique_ptr<Buffer> buffer);

   private:
    std::mutex mutex_;
    std::vector<std::unique_ptr<Buffer>> buffers_;
    size_t bytes_ = 0;
  };

  MemoryTrackerPtr tracker_;
  std::shared_ptr<FreeList> free_ = std::make_shared<FreeList>();
};

}  // namespace cerium
