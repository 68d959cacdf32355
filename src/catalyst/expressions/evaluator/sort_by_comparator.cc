// A merge sort of many arrays at once. All the merges of one width take their steps together, so
// that each call of the comparator has a pair from each.

#include <numeric>

#include "base/ambient_memory.h"
#include "catalyst/expressions/evaluator/lambda.h"
#include "functions/collection/collection_errors.h"
#include "vector/copy.h"
#include "vector/lists.h"

namespace cerium::evaluator {
namespace {

/// Of two neighbouring sorted runs, what is left, and where it goes.
struct RunMerge {
  Row row;
  std::span<const Row> earlier;
  std::span<const Row> later;
  Row* target;

  void take(std::span<const Row>& run) {
    *target++ = run.front();
    run = run.subspan(1);
  }

  /// Once a run is used up, the other follows as it is.
  bool finishIfOneIsEmpty() const {
    if (!earlier.empty() && !later.empty()) return false;
    std::ranges::copy(earlier.empty() ? later : earlier, target);
    return true;
  }
};

std::vector<RunMerge> pairRuns(const ListLayout& layout, size_t width, std::span<const Row> from,
                               Row* to) {
  std::vector<RunMerge> merges;
  for (const Row row : layout.rows()) {
    const auto [offset, size] = layout.rangeOf(row);
    for (size_t start = 0; start < size; start += 2 * width) {
      const std::span both = from.subspan(offset + start, std::min(2 * width, size - start));
      const size_t middle = std::min(width, both.size());
      merges.push_back({row, both.first(middle), both.subspan(middle), to + offset + start});
    }
  }
  return merges;
}

void stepMerges(std::span<RunMerge> merges, const VectorPtr& elements, Lambda& comparator) {
  std::vector<Row> parents;
  std::vector<Row> earlier;
  std::vector<Row> later;
  for (const RunMerge& merge : merges) {
    parents.push_back(merge.row);
    earlier.push_back(merge.earlier.front());
    later.push_back(merge.later.front());
  }
  const VectorPtr orders =
      comparator({gather(elements, later), gather(elements, earlier)}, parents);
  for (Row i = 0; i < merges.size(); ++i) {
    if (orders->isNull(i)) {
      throw errors::comparatorReturnsNull(elements->valueAt(later[i]),
                                          elements->valueAt(earlier[i]));
    }
    merges[i].take(orders->values<int32_t>()[i] < 0 ? merges[i].later : merges[i].earlier);
  }
}

}  // namespace

VectorPtr sortByComparator(const Vector& arrays, const Selection& rows, Lambda& comparator) {
  const ListLayout layout(arrays, rows);
  const VectorPtr elements = layout.elementsOf(arrays, 0);
  TrackedArray<Row> order(AmbientMemory::tracker(), layout.numElements());
  TrackedArray<Row> merged(AmbientMemory::tracker(), layout.numElements());
  std::ranges::iota(order, 0);
  Row longest = 0;
  for (const Row row : layout.rows()) longest = std::max(longest, layout.rangeOf(row).size);

  for (size_t width = 1; width < longest; width *= 2) {
    std::vector<RunMerge> merges = pairRuns(layout, width, order, merged.data());
    while (true) {
      std::erase_if(merges, std::mem_fn(&RunMerge::finishIfOneIsEmpty));
      if (merges.empty()) break;
      stepMerges(merges, elements, comparator);
    }
    std::swap(order, merged);
  }
  return layout.build(arrays.type(), {gather(elements, order)});
}

}  // namespace cerium::evaluator
