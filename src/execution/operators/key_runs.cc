#include "execution/operators/key_runs.h"

#include "execution/operators/consecutive_rows.h"
#include "vector/copy.h"
#include "vector/keys.h"

namespace cerium {

void KeyRuns::clearAtChanges(const Batch& batch, uint8_t* continues) {
  const Batch keys = keys_.evaluate(batch);
  const std::span<const Row> rows = consecutiveRows(batch.numRows);
  if (!lastKey_) continues[0] = 0;
  for (size_t i = 0; i < keys.columns.size(); ++i) {
    const Vector& key = *keys.columns[i];
    if (lastKey_ && compareKeys(key, 0, *lastKey_->columns[i], 0) != 0) continues[0] = 0;
    matchKeys(key, rows.subspan(1), key, rows.first(rows.size() - 1), continues + 1);
  }
  lastKey_ = gather(keys, rows.last(1));
}

}  // namespace cerium
