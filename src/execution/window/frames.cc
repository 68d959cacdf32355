#include "execution/window/frames.h"

#include "catalyst/expressions/arithmetic.h"
#include "catalyst/expressions/cast.h"
#include "catalyst/expressions/evaluator.h"
#include "vector/copy.h"
#include "vector/keys.h"

namespace cerium {
namespace {

/// Which end of the frames is being computed.
using FrameEnd = Row RowRange::*;
constexpr FrameEnd kLower = &RowRange::begin;
constexpr FrameEnd kUpper = &RowRange::end;

ExprPtr plusOffset(const ExprPtr& value, const ExprPtr& offset, const EvalContext& context) {
  const bool isMonths = offset->dataType().is(TypeKind::kYearMonthInterval);
  if (value->dataType().is(TypeKind::kDate)) {
    if (isMonths) return call("$date_add_ym_interval", {value, offset}, context);
    return call("date_add", {value, castIfNeeded(offset, kIntegerType, context)}, context);
  }
  if (value->dataType().isDatetime()) {
    return call(isMonths ? "$timestamp_add_ym_interval" : "$timestamp_add_interval",
                {value, offset}, context);
  }
  return make<BinaryArithmetic>(ArithmeticOp::kAdd, value, offset, context.mode);
}

/// For each row, the value of the order at which its RANGE frame begins or ends. That is a sum,
/// whose overflow is raised only if the row is asked for.
class RangeBounds {
 public:
  RangeBounds(VectorPtr values, const ExprPtr& offset, const EvalContext& context)
      : values_(std::move(values)) {
    if (values_->type().isDecimal()) {
      decimalOffset_ = evaluateConstant(*offset);
    } else {
      const AttributePtr value = make<AttributeReference>("value", values_->type());
      sum_.emplace(Expressions{plusOffset(value, offset, context)}, Attributes{value});
    }
  }

  /// Null for NULL. The rows must be asked for in ascending order.
  template <class T>
  const T* at(Row row) {
    if (row >= loaded_.end) load(row);
    const Row index = row - loaded_.begin;
    return bounds_->isNull(index) ? nullptr : bounds_->values<T>() + index;
  }

 private:
  void load(Row first) {
    if (first >= failingUntil_) {
      const Row count = std::min(kVectorSize, values_->size() - first);
      try {
        compute(first, count);
        return;
      } catch (const Error&) {
        failingUntil_ = first + count;
      }
    }
    compute(first, 1);
  }

  void compute(Row first, Row count) {
    const Batch batch{{slice(values_, first, count)}, count};
    bounds_ = sum_ ? normalize(sum_->evaluate(batch).columns.front(), Selection::all(count))
                   : addToDecimals(*batch.columns.front(), count);
    loaded_ = {first, first + count};
  }

  /// A bound may have more digits than its type allows.
  VectorPtr addToDecimals(const Vector& values, Row count) const {
    if (decimalOffset_.isNull()) return Vector::makeConstant(decimalOffset_, count);
    const MutableVectorPtr sums = Vector::makeFlat(values.type(), count);
    const auto add = [&]<class T>(T* results) {
      const auto offset = static_cast<T>(decimalOffset_.asInt128());
      for (Row row = 0; row < count; ++row) {
        if (!__builtin_add_overflow(values.values<T>()[row], offset, &results[row])) continue;
        results[row] = offset < 0 ? std::numeric_limits<T>::min() : std::numeric_limits<T>::max();
      }
    };
    if (sums->storage() == Storage::kInt64) {
      add(sums->mutableValues<int64_t>());
    } else {
      add(sums->mutableValues<Int128>());
    }
    if (values.nulls()) std::copy_n(values.nulls(), count, sums->mutableNulls());
    return sums;
  }

  VectorPtr values_;
  std::optional<Projection> sum_;
  Value decimalOffset_;
  VectorPtr bounds_;
  RowRange loaded_;
  /// Up to here some row fails, so each is computed alone.
  Row failingUntil_ = 0;
};

/// Whether `left` comes before `right` in the order. A null pointer is NULL.
template <class T>
bool sortsBefore(const T* left, const T* right, const SortOrder& order) {
  if (left != nullptr && right != nullptr) {
    return order.direction == SortDirection::kAscending ? keyLess(*left, *right)
                                                        : keyLess(*right, *left);
  }
  const bool nullsFirst = order.nullOrdering == NullOrdering::kNullsFirst;
  return left != right && (left == nullptr) == nullsFirst;
}

/// The end only moves forward, so each partition takes one pass.
void setRangeOffsets(const WindowPartitions& partitions, const SortOrder& order, ExprPtr offset,
                     const EvalContext& context, FrameEnd end, Frames& frames) {
  if (order.direction == SortDirection::kDescending) {
    offset = call("$unary_minus", {offset}, context);
  }
  const VectorPtr values = partitions.evaluate(order.child);
  RangeBounds bounds(values, offset, context);
  visitStorage(values->storage(), [&]<class T> {
    const auto isPassed = [&](Row candidate, Row row) {
      const T* value = values->isNull(candidate) ? nullptr : values->values<T>() + candidate;
      const T* bound = bounds.at<T>(row);
      return end == kLower ? sortsBefore(value, bound, order) : !sortsBefore(bound, value, order);
    };
    partitions.forEachPartition([&](RowRange partition) {
      Row cursor = partition.begin;
      for (Row row = partition.begin; row < partition.end; ++row) {
        while (cursor < partition.end && isPassed(cursor, row)) ++cursor;
        frames[row].*end = cursor;
      }
    });
  });
}

void setRowOffsets(const WindowPartitions& partitions, int64_t offset, FrameEnd end,
                   Frames& frames) {
  const int64_t distance = end == kUpper ? offset + 1 : offset;
  partitions.forEachPartition([&](RowRange partition) {
    for (Row row = partition.begin; row < partition.end; ++row) {
      frames[row].*end = std::clamp<int64_t>(row + distance, partition.begin, partition.end);
    }
  });
}

void setFrameEnds(const WindowPartitions& partitions, const WindowSpecDefinition& spec,
                  const EvalContext& context, FrameEnd end, Frames& frames) {
  const SpecifiedWindowFrame& frame = *spec.frameSpecification;
  const ExprPtr& bound = end == kLower ? frame.lower : frame.upper;
  const bool isCurrentRow = isBoundary(*bound, FrameBoundary::kCurrentRow);
  const auto spanAll = [&](RowRange rows) {
    for (Row row = rows.begin; row < rows.end; ++row) frames[row].*end = rows.*end;
  };
  if (bound->is<SpecialFrameBoundary>() && !isCurrentRow) {
    partitions.forEachPartition(spanAll);
  } else if (frame.frameType == FrameType::kRows) {
    setRowOffsets(partitions, isCurrentRow ? 0 : evaluateConstant(*bound).asInt64(), end, frames);
  } else if (isCurrentRow) {
    partitions.forEachPeerRun([&](RowRange /*partition*/, RowRange peers) { spanAll(peers); });
  } else {
    setRangeOffsets(partitions, *spec.orderSpec.front(), bound, context, end, frames);
  }
}

}  // namespace

Frames computeFrames(const WindowPartitions& partitions, const WindowSpecDefinition& spec,
                     const EvalContext& context) {
  Frames frames(partitions.memory(), partitions.numRows());
  setFrameEnds(partitions, spec, context, kLower, frames);
  setFrameEnds(partitions, spec, context, kUpper, frames);
  for (RowRange& frame : frames) frame.end = std::max(frame.begin, frame.end);
  return frames;
}

}  // namespace cerium
