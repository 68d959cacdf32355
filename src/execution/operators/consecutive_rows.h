#pragma once

#include <array>
#include <span>

#include "vector/selection.h"

namespace cerium {

/// The rows from 0 up to `count`, which is at most kVectorSize, as a list.
inline std::span<const Row> consecutiveRows(Row count) {
  static constexpr auto kRows = [] {
    std::array<Row, kVectorSize> rows{};
    for (Row row = 0; row < kVectorSize; ++row) rows[row] = row;
    return rows;
  }();
  return {kRows.data(), count};
}

}  // namespace cerium
