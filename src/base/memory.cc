#include "base/memory.h"

#include <fmt/format.h>
#include <mimalloc.h>

#include <array>

#include "base/error.h"

namespace cerium {
namespace {

Error unableToAcquireMemory(const std::string& consumer, size_t requested, size_t used,
                            size_t limit) {
  const auto text = [](size_t bytes) { return formatBytes(static_cast<double>(bytes)); };
  return {ErrorKind::kExecution,
          "UNABLE_TO_ACQUIRE_MEMORY",
          fmt::format("{} needs {} more, and {} of the {} allowed is in use. Raise --memory.",
                      consumer, text(requested), text(used), text(limit)),
          {{"requestedBytes", std::to_string(requested)},
           {"receivedBytes", std::to_string(limit - std::min(used, limit))}}};
}

}  // namespace

MemoryTracker::MemoryTracker(std::string name, MemoryTrackerPtr parent, size_t limit)
    : name_(std::move(name)), parent_(std::move(parent)), limit_(limit) {}

void MemoryTracker::acquire(size_t bytes) { acquireFor(name_, bytes); }

void MemoryTracker::acquireFor(const std::string& consumer, size_t bytes) {
  const size_t before = used_.fetch_add(bytes, std::memory_order_relaxed);
  try {
    if (before > limit_ || bytes > limit_ - before) {
      throw unableToAcquireMemory(consumer, bytes, before, limit_);
    }
    if (parent_) parent_->acquireFor(consumer, bytes);
  } catch (...) {
    used_.fetch_sub(bytes, std::memory_order_relaxed);
    throw;
  }
  size_t highest = peak();
  while (highest < before + bytes && !peak_.compare_exchange_weak(highest, before + bytes)) {
  }
}

void MemoryTracker::release(size_t bytes) {
  for (MemoryTracker* tracker = this; tracker != nullptr; tracker = tracker->parent_.get()) {
    tracker->used_.fetch_sub(bytes, std::memory_order_relaxed);
  }
}

void Reservation::resize(size_t bytes) {
  if (!tracker_) return;
  if (bytes > bytes_) tracker_->acquire(bytes - bytes_);
  if (bytes < bytes_) tracker_->release(bytes_ - bytes);
  bytes_ = bytes;
}

Buffer::Buffer(size_t size) : Buffer(size, nullptr) {}

Buffer::Buffer(size_t size, MemoryTrackerPtr tracker)
    : reservation_(std::move(tracker), size), data_(mi_malloc(size + kPadding)), size_(size) {
  if (!data_) throw std::bad_alloc();
}

void Buffer::Free::operator()(void* data) const { mi_free(data); }

std::string formatBytes(double bytes) {
  constexpr std::array kUnits = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  size_t unit = 0;
  for (; bytes >= 2048 && unit + 1 < kUnits.size(); ++unit) bytes /= 1024;
  return fmt::format("{:.1f} {}", bytes, kUnits[unit]);
}

}  // namespace cerium
