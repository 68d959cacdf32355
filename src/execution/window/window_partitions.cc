#include "execution/window/window_partitions.h"

#include "catalyst/expressions/evaluator.h"
#include "vector/copy.h"
#include "vector/vector_builder.h"

namespace cerium {

VectorPtr WindowPartitions::evaluate(const ExprPtr& expression) const {
  Projection projection({expression}, columns_);
  VectorBuilder values(expression->dataType(), memory_);
  values.reserve(numRows());
  for (const Batch& batch : batches_) {
    values.append(*projection.evaluate(batch).columns.front(), 0, batch.numRows);
  }
  return values.finish();
}

VectorPtr WindowColumn::slice(Row first, Row count) const {
  if (positions.empty()) return cerium::slice(values, first, count);
  return gather(values, {&positions[first], count});
}

}  // namespace cerium
