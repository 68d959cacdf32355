#pragma once

#include "types/scalars.h"

namespace cerium {

/// How many integers lie from `start` up to `end`, `step` apart. The step is not 0.
inline uint64_t rangeSize(int64_t start, int64_t end, int64_t step) {
  const Int128 distance = step > 0 ? Int128{end} - start : Int128{start} - end;
  const Int128 stride = step > 0 ? Int128{step} : -Int128{step};
  return distance > 0 ? static_cast<uint64_t>((distance + stride - 1) / stride) : 0;
}

}  // namespace cerium
