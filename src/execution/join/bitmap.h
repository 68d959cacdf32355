#pragma once

#include <atomic>
#include <span>

#include "base/memory.h"

namespace cerium {

/// A set of the numbers below some size. It also answers for `size` itself, which is never in it,
/// so that a lookup can clamp its argument instead of branching.
class Bitmap {
 public:
  Bitmap(uint64_t size, MemoryTrackerPtr memory) : words_(std::move(memory), (size / 64) + 1) {}

  /// Several threads may add at once. Neighbours that share a word are added together.
  void addAll(std::span<const uint64_t> numbers) {
    for (size_t i = 0; i < numbers.size();) {
      const uint64_t word = numbers[i] / 64;
      uint64_t bits = 0;
      for (; i < numbers.size() && numbers[i] / 64 == word; ++i) {
        bits |= uint64_t{1} << (numbers[i] % 64);
      }
      std::atomic_ref(words_[word]).fetch_or(bits, std::memory_order_relaxed);
    }
  }

  std::span<const uint64_t> words() const { return words_; }

 private:
  TrackedArray<uint64_t> words_;
};

}  // namespace cerium
