#pragma once

#include "catalyst/expressions/evaluator.h"

namespace cerium {

/// Finds the runs of equal keys in a stream of batches.
class KeyRuns {
 public:
  KeyRuns(const Expressions& keys, const Attributes& input) : keys_(keys, input) {}

  /// Makes the next row start a run.
  void reset() { lastKey_.reset(); }

  /// Clears `continues[row]` for each row whose key differs from that of the row before it.
  void clearAtChanges(const Batch& batch, uint8_t* continues);

  /// The key of the last row so far, as a batch of one row.
  const Batch& lastKey() const { return *lastKey_; }

 private:
  Projection keys_;
  std::optional<Batch> lastKey_;
};

}  // namespace cerium
