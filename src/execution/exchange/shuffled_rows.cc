#include "execution/exchange/shuffled_rows.h"

#include "vector/copy.h"

namespace cerium {

BatchIterator ShuffledRows::read(size_t partition) {
  return [batches = takeBatches(partition), next = size_t{0}]() mutable -> std::optional<Batch> {
    if (next == batches.size()) return std::nullopt;
    return std::move(batches[next++]);
  };
}

BatchIterator ShuffledRows::readSorted(size_t partition, std::span<const SortKey> keys,
                                       size_t numColumns, ThreadPool& threads) {
  if (numRows(partition) == 0) return read(partition);
  Batch all = takeAll(threads, partition);
  auto order = std::make_shared<const TrackedArray<Row>>(sortRows(all, keys, threads, memory()));
  all.columns.resize(numColumns);
  return iteratePositions(0, all.numRows, [all, order](uint64_t first, Row count) {
    return gather(all, {order->data() + first, count});
  });
}

}  // namespace cerium
