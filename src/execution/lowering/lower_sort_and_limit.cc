#include "execution/lowering/lower_operators.h"
#include "execution/operators/sources.h"
#include "execution/sort/sort_operators.h"
#include "vector/copy.h"

namespace cerium {
namespace {

Stream sortAll(PipelineBuilder& builder, const Stream& input, std::vector<DataType> types,
               const std::vector<SortKey>& keys, const Attributes& payload, const RowWindow& window,
               const MemoryTrackerPtr& memory) {
  const auto rows = std::make_shared<RowCollector>(
      RowCollector::Options{.types = std::move(types), .memory = memory});
  const auto newSource = [=, &threads = builder.context().threads()] {
    return scanSorted(*rows, keys, payload.size(), window, threads, memory);
  };
  return builder.newStream(payload, newSource, input.drainInto(rows));
}

/// `position` is that of the first batch's first row.
std::vector<Batch> cutToWindow(const std::vector<Batch>& batches, int64_t position,
                               const RowWindow& window) {
  const int64_t end = window.limit.value_or(std::numeric_limits<int64_t>::max());
  std::vector<Batch> kept;
  for (const Batch& batch : batches) {
    const Row first = std::clamp<int64_t>(window.offset - position, 0, batch.numRows);
    const Row last = std::clamp<int64_t>(end - position, 0, batch.numRows);
    if (first < last) kept.push_back(slice(batch, first, last - first));
    position += batch.numRows;
  }
  return kept;
}

}  // namespace

std::vector<SortKey> addSortKeys(const PipelineBuilder& builder, Stream& stream,
                                 const Attributes& payload, const SortOrders& orders) {
  ColumnList columns(payload);
  std::vector<SortKey> keys;
  for (const Ptr<SortOrder>& order : orders) {
    keys.push_back({.ordinal = columns.add(order->child),
                    .descending = order->direction == SortDirection::kDescending,
                    .nullsFirst = order->nullOrdering == NullOrdering::kNullsFirst});
  }
  builder.project(stream, columns.projectList());
  return keys;
}

/// One parallel sort of all the rows also leaves each partition sorted.
Stream lowerSort(PipelineBuilder& builder, const SortExec& sort, const Demand& demand) {
  const Attributes payload = demand.select(sort.output());
  Stream input =
      builder.lower(*sort.child, {AttributeSet(payload) + sort.references(), demand.filters});
  const std::vector<SortKey> keys = addSortKeys(builder, input, payload, sort.sortOrder);
  return sortAll(builder, input, typesOf(input.columns), keys, payload, {},
                 builder.context().newTracker(sort));
}

Stream lowerTakeOrdered(PipelineBuilder& builder, const TakeOrderedAndProjectExec& top) {
  const Attributes payload = referencesOf(top.projectList).toVector();
  Stream input = builder.lower(*top.child, {top.references()});
  const std::vector<SortKey> keys = addSortKeys(builder, input, payload, top.sortOrder);

  std::vector<DataType> types = typesOf(input.columns);
  std::vector<SortKey> keysWithSequence = keys;
  for (size_t i = 0; i < TopNOperator::kNumSequenceColumns; ++i) {
    keysWithSequence.push_back({.ordinal = types.size()});
    types.push_back(kLongType);
  }
  const MemoryTrackerPtr memory = builder.context().newTracker(top);
  input.addOperator([=, limit = *top.window.limit, &threads = builder.context().threads()] {
    return std::make_unique<TopNOperator>(types, keys, limit, threads, memory);
  });

  Stream sorted = sortAll(builder, input, types, keysWithSequence, payload, top.window, memory);
  builder.project(sorted, top.projectList);
  return sorted;
}

Stream takeWindow(PipelineBuilder& builder, const Stream& input, const RowWindow& window,
                  MemoryTrackerPtr memory) {
  const auto rows =
      std::make_shared<RowCollector>(RowCollector::Options{.types = typesOf(input.columns),
                                                           .enoughRows = window.limit,
                                                           .skippableRows = window.offset,
                                                           .memory = std::move(memory)});
  const auto newSource = [rows, window] {
    return scanBatches(cutToWindow(rows->takeBatches(), rows->numRowsSkipped(), window));
  };
  return builder.newStream(input.columns, newSource, input.drainInto(rows));
}

Stream lowerLimit(PipelineBuilder& builder, const LimitExec& limit) {
  return takeWindow(builder, builder.lower(*limit.child), limit.window,
                    builder.context().newTracker(limit));
}

}  // namespace cerium
