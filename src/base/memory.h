#pragma once

// Memory accounting. Whatever grows with the data is charged to a MemoryTracker. The few vectors in
// flight on each thread are not: an operator that keeps a batch reserves its size.

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstring>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <utility>

namespace cerium {

class MemoryTracker;
using MemoryTrackerPtr = std::shared_ptr<MemoryTracker>;

/// Counts bytes in use. Trackers form a tree: the engine, its queries, their operators.
class MemoryTracker {
 public:
  static constexpr size_t kUnlimited = std::numeric_limits<size_t>::max();

  explicit MemoryTracker(std::string name, MemoryTrackerPtr parent = nullptr,
                         size_t limit = kUnlimited);

  /// Raises UNABLE_TO_ACQUIRE_MEMORY, and charges nothing, if this would pass a limit.
  void acquire(size_t bytes);
  void release(size_t bytes);

  size_t used() const { return used_.load(std::memory_order_relaxed); }
  size_t peak() const { return peak_.load(std::memory_order_relaxed); }
  size_t limit() const { return limit_; }

 private:
  void acquireFor(const std::string& consumer, size_t bytes);

  std::string name_;
  MemoryTrackerPtr parent_;
  size_t limit_;
  std::atomic<size_t> used_ = 0;
  std::atomic<size_t> peak_ = 0;
};

/// Bytes charged to a tracker for as long as this lives.
class Reservation {
 public:
  Reservation() = default;
  explicit Reservation(MemoryTrackerPtr tracker, size_t bytes = 0) : tracker_(std::move(tracker)) {
    resize(bytes);
  }
  Reservation(Reservation&& other) noexcept
      : tracker_(std::move(other.tracker_)), bytes_(std::exchange(other.bytes_, 0)) {}
  Reservation& operator=(Reservation&& other) noexcept {
    std::swap(tracker_, other.tracker_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~Reservation() {
    if (tracker_) tracker_->release(bytes_);
  }

  void resize(size_t bytes);
  void grow(size_t bytes) { resize(bytes_ + bytes); }
  size_t bytes() const { return bytes_; }

 private:
  MemoryTrackerPtr tracker_;
  size_t bytes_ = 0;
};

/// Uninitialized bytes, aligned to 16. SIMD code may read or write kPadding bytes past the end.
class Buffer {
 public:
  static constexpr size_t kPadding = 64;

  Buffer() = default;
  explicit Buffer(size_t size);
  Buffer(size_t size, MemoryTrackerPtr tracker);

  size_t size() const { return size_; }
  explicit operator bool() const { return data_ != nullptr; }

  template <class T = std::byte>
  T* data() {
    return static_cast<T*>(data_.get());
  }
  template <class T = std::byte>
  const T* data() const {
    return static_cast<const T*>(data_.get());
  }

 private:
  struct Free {
    void operator()(void* data) const;
  };

  Reservation reservation_;
  std::unique_ptr<void, Free> data_;
  size_t size_ = 0;
};

/// A growable array of plain values, charged to a tracker. New elements are zero.
template <class T>
class TrackedArray {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  explicit TrackedArray(MemoryTrackerPtr tracker, size_t size = 0) : tracker_(std::move(tracker)) {
    resize(size);
  }

  void resize(size_t size) {
    if (size * sizeof(T) > buffer_.size()) {
      Buffer larger(std::max(size * sizeof(T), 2 * buffer_.size()), tracker_);
      std::copy_n(data(), size_, larger.data<T>());
      buffer_ = std::move(larger);
    }
    if (size > size_)
      std::memset(static_cast<void*>(data() + size_), 0, (size - size_) * sizeof(T));
    size_ = size;
  }
  void clear() { size_ = 0; }

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* data() { return buffer_.data<T>(); }
  const T* data() const { return buffer_.data<T>(); }
  T& operator[](size_t index) { return data()[index]; }
  const T& operator[](size_t index) const { return data()[index]; }
  T* begin() { return data(); }
  T* end() { return data() + size_; }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size_; }

 private:
  MemoryTrackerPtr tracker_;
  Buffer buffer_;
  size_t size_ = 0;
};

/// As Spark prints sizes: "1.5 MiB".
std::string formatBytes(double bytes);

}  // namespace cerium
