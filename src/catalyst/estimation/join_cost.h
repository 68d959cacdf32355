#pragma once

// What operators cost in this engine. The unit is one probe of a hash table that fits in the cache.

#include <algorithm>

#include "catalyst/plans/statistics.h"

namespace cerium {

struct Volume {
  double rows = 0;
  double bytesPerRow = 0;

  static Volume of(const Statistics& statistics) {
    return {statistics.rowCount, statistics.sizeInBytes / statistics.rowCount};
  }
  double bytes() const { return rows * bytesPerRow; }

  /// A join builds its table from the side for which this is less.
  double hashTableBytes() const {
    constexpr double kRowOverhead = 48;
    return bytes() + (rows * kRowOverhead);
  }
};

namespace cost {

inline constexpr double kRuntimeFilterTest = 0.3;
inline constexpr double kInsert = 3;
inline constexpr double kCacheMiss = 3;
inline constexpr double kBytesCopiedPerUnit = 16;
/// The size of a hash table at which half of its lookups miss the cache.
inline constexpr double kCachedRows = 500'000;

inline double lookup(double tableRows) {
  return 1 + (kCacheMiss * tableRows / (tableRows + kCachedRows));
}

inline double produce(Volume result) {
  return result.rows + (result.bytes() / kBytesCopiedPerUnit);
}

/// A runtime filter lets only `probesThatPass` of the probe side's rows reach the table.
inline double hashJoin(Volume build, double probeRows, double probesThatPass) {
  return (build.rows * kInsert * lookup(build.rows)) + produce(build) +
         (probeRows * kRuntimeFilterTest) +
         (std::min(probeRows, probesThatPass) * lookup(build.rows));
}

inline double nestedLoopJoin(Volume left, Volume right) {
  return produce({left.rows * right.rows, left.bytesPerRow + right.bytesPerRow});
}

}  // namespace cost
}  // namespace cerium
