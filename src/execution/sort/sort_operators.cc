#include "execution/sort/sort_operators.h"

#include "execution/operators/consecutive_rows.h"
#include "execution/operators/sources.h"
#include "vector/copy.h"
#include "vector/keys.h"

namespace cerium {

std::unique_ptr<Scan> scanSorted(RowCollector& input, std::span<const SortKey> keys,
                                 size_t numColumns, const RowWindow& window, ThreadPool& threads,
                                 const MemoryTrackerPtr& memory) {
  Batch all = input.takeAll(threads);
  auto order = std::make_shared<const TrackedArray<Row>>(sortRows(all, keys, threads, memory));
  all.columns.resize(numColumns);
  const int64_t end = std::min<int64_t>(window.limit.value_or(all.numRows), all.numRows);
  const int64_t begin = std::min(window.offset, end);
  return scanPositions(end - begin, [=](uint64_t first, Row count) {
    return gather(all, {order->data() + begin + first, count});
  });
}

TopNOperator::TopNOperator(const std::vector<DataType>& types, std::vector<SortKey> keys, Row limit,
                           ThreadPool& threads, MemoryTrackerPtr memory)
    : keys_(std::move(keys)), limit_(limit), threads_(threads), memory_(std::move(memory)) {
  for (const DataType& type : types) kept_.emplace_back(type, memory_);
}

void TopNOperator::beginMorsel(Sequence sequence) {
  const auto constant = [](size_t number) {
    return Vector::makeConstant(Value::ofLong(static_cast<int64_t>(number)), kVectorSize);
  };
  sequence_ = {constant(sequence.pipeline), constant(sequence.morsel)};
}

Flow TopNOperator::push(const Batch& batch) {
  if (limit_ == 0) return Flow::kEnough;
  const std::vector<Row> rows = selectCandidates(batch);
  if (rows.empty()) return Flow::kMore;
  const size_t numColumns = batch.columns.size();
  for (size_t i = 0; i < kept_.size(); ++i) {
    kept_[i].append(i < numColumns ? *batch.columns[i] : *sequence_[i - numColumns], rows);
  }
  if (kept_.front().size() >= std::max(2 * limit_, kVectorSize)) {
    const Batch best = takeBest();
    for (size_t i = 0; i < kept_.size(); ++i) kept_[i].append(*best.columns[i], 0, best.numRows);
    boundary_ = slice(best, limit_ - 1, 1);
  }
  return Flow::kMore;
}

void TopNOperator::finish() {
  const Batch best = takeBest();
  for (Row first = 0; first < best.numRows; first += kVectorSize) {
    emit(slice(best, first, std::min(kVectorSize, best.numRows - first)));
  }
}

std::vector<Row> TopNOperator::selectCandidates(const Batch& batch) const {
  if (!boundary_) return {std::from_range, consecutiveRows(batch.numRows)};
  std::vector<Row> rows;
  const auto compareInFull = [&](Row row) {
    if (compareRows(keys_, batch, row, *boundary_, 0) < 0) rows.push_back(row);
  };

  // The first key alone rules out nearly every row, in a loop that knows its type.
  const SortKey& key = keys_.front();
  const Vector& bound = *boundary_->columns[key.ordinal];
  if (bound.type().isNested() || bound.isNull(0)) {
    std::ranges::for_each(consecutiveRows(batch.numRows), compareInFull);
    return rows;
  }
  const VectorPtr column = normalize(batch.columns[key.ordinal], Selection::all(batch.numRows));
  visitStorage(column->storage(), [&]<class T> {
    const T* values = column->values<T>();
    const uint8_t* nulls = column->nulls();
    const T last = bound.values<T>()[0];
    for (Row row = 0; row < batch.numRows; ++row) {
      const bool isNull = nulls != nullptr && nulls[row] != 0;
      if (isNull || !(key.descending ? keyLess(values[row], last) : keyLess(last, values[row]))) {
        compareInFull(row);
      }
    }
  });
  return rows;
}

Batch TopNOperator::takeBest() {
  Batch all{.numRows = kept_.front().size()};
  for (VectorBuilder& column : kept_) all.columns.push_back(column.finish());
  const TrackedArray<Row> order = sortRows(all, keys_, threads_, memory_);
  return gather(all, {order.data(), std::min(limit_, all.numRows)});
}

}  // namespace cerium
