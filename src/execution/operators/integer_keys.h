#pragma once

// Keys that are stored as integers: also dates, timestamps, booleans and narrow decimals. Hash
// tables, filters and sorts all do better once they know the range of such a key.

#include <limits>

#include "vector/vector.h"

namespace cerium {

inline bool isIntegerKey(const DataType& type) { return type.storage() <= Storage::kInt64; }

/// Calls `visit` with a pointer to the values of a flat vector that is stored as integers.
template <class Visit>
decltype(auto) visitIntegers(const Vector& vector, Visit visit) {
  switch (vector.storage()) {
    case Storage::kInt8:
      return visit(vector.values<int8_t>());
    case Storage::kInt16:
      return visit(vector.values<int16_t>());
    case Storage::kInt32:
      return visit(vector.values<int32_t>());
    default:
      return visit(vector.values<int64_t>());
  }
}

struct IntegerRange {
  int64_t min = std::numeric_limits<int64_t>::max();
  int64_t max = std::numeric_limits<int64_t>::min();

  /// Of the values in some rows of a flat vector, without the NULLs.
  static IntegerRange of(const Vector& vector, Row first, Row count);

  bool empty() const { return min > max; }
  /// How many integers lie in it.
  UInt128 size() const { return empty() ? 0 : UInt128{offsetOf(max)} + 1; }
  /// The distance from `min`. It wraps, so a value below the range gets one above `max`'s.
  uint64_t offsetOf(int64_t value) const {
    return static_cast<uint64_t>(value) - static_cast<uint64_t>(min);
  }

  void include(const IntegerRange& other) {
    min = std::min(min, other.min);
    max = std::max(max, other.max);
  }
};

}  // namespace cerium
