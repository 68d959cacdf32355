#pragma once

#include <vector>

#include "vector/vector.h"

namespace cerium {

/// Rows, by column. Every row is live: a selection exists only inside an operator. A column may be
/// longer than the batch, which lets one constant vector serve many batches.
struct Batch {
  std::vector<VectorPtr> columns;
  Row numRows = 0;

  size_t byteSize() const {
    size_t bytes = 0;
    for (const VectorPtr& column : columns) bytes += column->byteSize();
    return bytes;
  }
};

}  // namespace cerium
