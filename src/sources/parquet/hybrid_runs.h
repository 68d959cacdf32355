#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sources/buffer_pool.h"

namespace cerium::parquet {

/// Small integers in Parquet's hybrid of repeated and bit-packed runs: dictionary codes, levels or
/// booleans. The runs are indexed once, after which any value can be read, in any order of calls.
class HybridRuns {
 public:
  struct Run {
    /// The position after its last value.
    uint32_t end;
    /// The repeated value, or the offset of the packed bytes.
    uint32_t content;
    bool isPacked;
  };

  /// Reading may write this many values past the end of its output.
  static constexpr uint32_t kOverrun = 16;

  HybridRuns() = default;
  /// Throws FormatError unless the bytes hold `size` values. Position `size` can be read too, as 0.
  HybridRuns(Bytes bytes, uint32_t bitWidth, uint32_t size);

  bool isAll(uint32_t value) const;

  /// Reads `count` values from position `first` on.
  void unpack(uint32_t first, uint32_t count, uint32_t* out) const;
  /// Reads the values at `positions[i] - base`, which never decrease, without unpacking the others.
  void extract(std::span<const uint32_t> positions, uint32_t base, uint32_t* out) const;

 private:
  /// The run that holds a position. There is always one before it.
  const Run* findRun(uint32_t position) const;

  Bytes bytes_;
  uint32_t bitWidth_ = 0;
  std::vector<Run> runs_;
};

}  // namespace cerium::parquet
