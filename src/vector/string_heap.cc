#include "vector/string_heap.h"

namespace cerium {

void StringHeap::addBlock(size_t atLeast) {
  constexpr size_t kFirstBlock = 512;
  constexpr size_t kLargestBlock = size_t{1} << 20;
  const size_t size = std::max(atLeast, std::clamp(byteSize_, kFirstBlock, kLargestBlock));
  next_ = blocks_.emplace_back(size, tracker_).data<char>();
  remaining_ = size;
  byteSize_ += size;
}

}  // namespace cerium
