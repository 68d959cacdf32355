#include "catalyst/expressions/replicate_rows.h"

#include "vector/copy.h"

namespace cerium {

void ReplicateRows::countRows(const Batch& arguments, std::span<int64_t> counts) const {
  const VectorPtr column = flatten(arguments.columns.front(), Selection::all(arguments.numRows));
  for (Row row = 0; row < arguments.numRows; ++row) {
    counts[row] = std::max<int64_t>(column->values<int64_t>()[row], 0);
  }
}

std::string ReplicateRows::format(Notation notation) const {
  return "replicaterows(" + copies->format(notation) + ")";
}

}  // namespace cerium
