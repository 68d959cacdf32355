#pragma once

#include <functional>
#include <memory>

#include "catalyst/catalog/file_relation.h"

namespace cerium {

/// How many rows a source that is free to choose puts in a morsel.
inline constexpr Row kMorselSize = 32 * kVectorSize;

/// Makes the rows from `first` on, of which there are at most kVectorSize. It may drop any of them.
using BatchMaker = std::function<Batch(uint64_t first, Row count)>;

/// A source whose rows can be made from their positions, on any thread.
std::unique_ptr<Scan> scanPositions(uint64_t numRows, BatchMaker makeBatch);

std::unique_ptr<Scan> scanBatches(std::vector<Batch> batches);

std::unique_ptr<Scan> scanRange(int64_t start, int64_t end, int64_t step);

}  // namespace cerium
