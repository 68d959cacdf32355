#pragma once

#include <string_view>
#include <vector>

#include "base/memory.h"
#include "types/string.h"

namespace cerium {

/// Owns the bytes of long strings. They never move, and are freed together.
class StringHeap {
 public:
  StringHeap() = default;
  explicit StringHeap(MemoryTrackerPtr tracker) : tracker_(std::move(tracker)) {}

  /// Room for `size` bytes.
  char* allocate(size_t size) {
    if (size > remaining_) addBlock(size);
    remaining_ -= size;
    return std::exchange(next_, next_ + size);
  }

  /// A String with these bytes, which are copied here unless they fit inline.
  String add(std::string_view text) {
    if (text.size() <= String::kInlineSize) return String(text);
    char* copy = allocate(text.size());
    text.copy(copy, text.size());
    return String({copy, text.size()});
  }

  size_t byteSize() const { return byteSize_; }

 private:
  void addBlock(size_t atLeast);

  MemoryTrackerPtr tracker_;
  std::vector<Buffer> blocks_;
  char* next_ = nullptr;
  size_t remaining_ = 0;
  size_t byteSize_ = 0;
};

}  // namespace cerium
