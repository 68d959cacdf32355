#pragma once

#include <optional>

#include "vector/vector.h"

namespace cerium {

/// A test on one column that is known only at run time, such as "is among this join's build keys".
/// It may let through values that do not match, so a scan is free to stop applying it. NULL never
/// passes. Any number of threads may use it at once.
class ValueFilter {
 public:
  struct Bounds {
    Value min;
    Value max;
  };

  virtual ~ValueFilter() = default;

  /// No value outside these passes.
  virtual std::optional<Bounds> bounds() const = 0;

  /// Writes to `passed` the selected rows of a flat vector that pass, and returns how many they
  /// are. `passed` may be the selection's own list.
  virtual Row select(const Vector& values, const Selection& rows, Row* passed) const = 0;
};

}  // namespace cerium
