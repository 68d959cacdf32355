#include "execution/window/window_functions.h"

#include "catalyst/expressions/evaluator.h"
#include "execution/window/frame_aggregation.h"
#include "vector/vector_builder.h"

namespace cerium {
namespace {

using enum WindowFunctionKind;

int64_t constantArgument(const WindowFunction& function, size_t index) {
  return evaluateConstant(*function.arguments[index]).asInt64();
}

template <class T>
MutableVectorPtr newNumbers(const WindowPartitions& partitions) {
  MutableVectorPtr numbers =
      Vector::makeFlat(std::integral<T> ? kIntegerType : kDoubleType, partitions.numRows());
  numbers->charge(Reservation(partitions.memory(), partitions.numRows() * sizeof(T)));
  return numbers;
}

/// `number(index, size)` is that of a row of a partition, counted from 0.
template <class Number>
WindowColumn numberRows(const WindowPartitions& partitions, Number number) {
  const MutableVectorPtr result = newNumbers<int32_t>(partitions);
  partitions.forEachPartition([&](RowRange partition) {
    int32_t* numbers = result->mutableValues<int32_t>() + partition.begin;
    for (Row i = 0; i < partition.size(); ++i) numbers[i] = number(i, partition.size());
  });
  return {result};
}

/// `number(partition, peers)` is that of all those peers.
template <class T, class Number>
WindowColumn numberPeers(const WindowPartitions& partitions, Number number) {
  const MutableVectorPtr result = newNumbers<T>(partitions);
  partitions.forEachPeerRun([&](RowRange partition, RowRange peers) {
    std::fill_n(result->mutableValues<T>() + peers.begin, peers.size(), number(partition, peers));
  });
  return {result};
}

/// The first buckets each take one of the rows that are left over.
Row bucketOf(Row index, Row size, Row numBuckets) {
  const Row perBucket = size / numBuckets;
  const Row numLarger = size % numBuckets;
  const bool isInLarger = index < numLarger * (perBucket + 1);
  return 1 + (isInLarger ? index / (perBucket + 1) : (index - numLarger) / perBucket);
}

/// The rows from which lag, lead and nth_value choose: all, or those that are not NULL.
class ChoosableRows {
 public:
  ChoosableRows(const Vector& values, bool ignoreNulls, const MemoryTrackerPtr& memory)
      : rows_(memory), countsBefore_(memory) {
    if (!ignoreNulls || !values.mayHaveNulls()) return;
    rows_.resize(values.size());
    countsBefore_.resize(values.size() + 1);
    for (Row row = 0; row < values.size(); ++row) {
      rows_[countsBefore_[row]] = row;
      countsBefore_[row + 1] = countsBefore_[row] + (values.isNull(row) ? 0 : 1);
    }
  }

  /// The one at `index` among those in `range`. A negative index counts from the end.
  std::optional<Row> find(RowRange range, int64_t index) const {
    const bool isAll = rows_.empty();
    if (!isAll) range = {countsBefore_[range.begin], countsBefore_[range.end]};
    index += index < 0 ? range.end : range.begin;
    if (std::cmp_less(index, range.begin) || std::cmp_greater_equal(index, range.end)) {
      return std::nullopt;
    }
    return isAll ? static_cast<Row>(index) : rows_[index];
  }

 private:
  TrackedArray<Row> rows_;
  TrackedArray<Row> countsBefore_;
};

WindowColumn lagOrLead(const WindowFunction& function, const WindowPartitions& partitions) {
  const Row numRows = partitions.numRows();
  const VectorPtr input = partitions.evaluate(function.arguments[0]);
  const int64_t offset = constantArgument(function, 1) * (function.kind == kLag ? -1 : 1);

  // The defaults follow the input's values.
  VectorBuilder values(input->type(), partitions.memory());
  const ExprPtr& fallback = function.arguments[2];
  const bool varies = !fallback->foldable() && fallback->dataType() != kNullType;
  values.reserve(size_t{numRows} + (varies ? numRows : 1));
  values.append(*input, 0, numRows);
  if (varies) {
    values.append(*partitions.evaluate(fallback), 0, numRows);
  } else {
    values.appendValue(fallback->foldable() ? evaluateConstant(*fallback) : Value());
  }

  WindowColumn result{values.finish(), TrackedArray<Row>(partitions.memory(), numRows)};
  const ChoosableRows rows(*input, function.ignoreNulls, partitions.memory());
  partitions.forEachPartition([&](RowRange partition) {
    for (Row row = partition.begin; row < partition.end; ++row) {
      std::optional<Row> chosen = row;
      if (offset < 0) chosen = rows.find({partition.begin, row}, offset);
      if (offset > 0) chosen = rows.find({row + 1, partition.end}, offset - 1);
      result.positions[row] = chosen.value_or(numRows + (varies ? row : 0));
    }
  });
  return result;
}

WindowColumn nthValue(const WindowFunction& function, const WindowPartitions& partitions,
                      const Frames& frames) {
  const Row numRows = partitions.numRows();
  const VectorPtr input = partitions.evaluate(function.arguments[0]);
  VectorBuilder values(input->type(), partitions.memory());
  values.reserve(size_t{numRows} + 1);
  values.append(*input, 0, numRows);
  values.appendNulls(1);

  WindowColumn result{values.finish(), TrackedArray<Row>(partitions.memory(), numRows)};
  const ChoosableRows rows(*input, function.ignoreNulls, partitions.memory());
  const int64_t index = constantArgument(function, 1) - 1;
  for (Row row = 0; row < numRows; ++row) {
    result.positions[row] = rows.find(frames[row], index).value_or(numRows);
  }
  return result;
}

}  // namespace

bool needsPeers(const WindowExpression& window) {
  const auto* function = window.windowFunction->as<WindowFunction>();
  const SpecifiedWindowFrame& frame = *window.windowSpec->frameSpecification;
  return (function != nullptr && function->isRank()) ||
         (frame.frameType == FrameType::kRange && !frame.isUnbounded());
}

WindowColumn evaluateWindow(const WindowExpression& window, const WindowPartitions& partitions,
                            const EvalContext& context) {
  const auto frames = [&] { return computeFrames(partitions, *window.windowSpec, context); };
  if (const auto* aggregate = window.windowFunction->as<WindowAggregate>()) {
    return aggregateFrames(partitions, *aggregate, frames());
  }
  const auto& function = window.windowFunction->to<WindowFunction>();
  switch (function.kind) {
    case kRowNumber:
      return numberRows(partitions, [](Row index, Row /*size*/) { return index + 1; });
    case kNTile:
      return numberRows(partitions, [buckets = constantArgument(function, 0)](Row index, Row size) {
        return bucketOf(index, size, buckets);
      });
    case kRank:
      return numberPeers<int32_t>(partitions, [](RowRange partition, RowRange peers) {
        return peers.begin - partition.begin + 1;
      });
    case kDenseRank:
      return numberPeers<int32_t>(partitions, [rank = 0](RowRange all, RowRange peers) mutable {
        rank = peers.begin == all.begin ? 1 : rank + 1;
        return rank;
      });
    case kPercentRank:
      return numberPeers<double>(partitions, [](RowRange all, RowRange peers) {
        return static_cast<double>(peers.begin - all.begin) / std::max<Row>(all.size() - 1, 1);
      });
    case kCumeDist:
      return numberPeers<double>(partitions, [](RowRange all, RowRange peers) {
        return static_cast<double>(peers.end - all.begin) / all.size();
      });
    case kLag:
    case kLead:
      return lagOrLead(function, partitions);
    case kNthValue:
      return nthValue(function, partitions, frames());
  }
  std::unreachable();
}

}  // namespace cerium
