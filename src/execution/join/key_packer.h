#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/thread_pool.h"
#include "execution/operators/integer_keys.h"

namespace cerium {

/// The range of a long, flat column of integers.
IntegerRange findRange(const Vector& column, Row numRows, ThreadPool& threads);

/// Numbers the combinations of some integer keys, from the ranges that a join's build side has.
class KeyPacker {
 public:
  /// Nothing if the combinations do not fit in 64 bits.
  static std::optional<KeyPacker> create(std::vector<IntegerRange> ranges);

  /// The codes lie below this. It is itself the code of a key that is NULL or out of range.
  uint64_t numCodes() const { return numCodes_; }

  /// The keys are flat.
  void pack(std::span<const VectorPtr> keys, Row first, Row count, uint64_t* codes) const;

 private:
  KeyPacker(std::vector<IntegerRange> ranges, uint64_t numCodes)
      : ranges_(std::move(ranges)), numCodes_(numCodes) {}

  std::vector<IntegerRange> ranges_;
  uint64_t numCodes_;
};

}  // namespace cerium
