#pragma once

// The operators that need nothing but the batch in hand.

#include "catalyst/expressions/evaluator.h"
#include "execution/pipeline/pipeline.h"
#include "vector/copy.h"

namespace cerium {

class ProjectOperator final : public Operator {
 public:
  ProjectOperator(const Expressions& expressions, const Attributes& input)
      : projection_(expressions, input) {}

  Flow push(const Batch& batch) override { return emit(projection_.evaluate(batch)); }

 private:
  Projection projection_;
};

class FilterOperator final : public Operator {
 public:
  /// Only the columns at `outputOrdinals` are passed on.
  FilterOperator(const ExprPtr& condition, const Attributes& input,
                 std::vector<size_t> outputOrdinals)
      : filter_(condition, input), outputOrdinals_(std::move(outputOrdinals)) {}

  Flow push(const Batch& batch) override {
    const Selection rows = filter_.select(batch, Selection::all(batch.numRows));
    if (rows.empty()) return Flow::kMore;
    Batch output{.numRows = batch.numRows};
    for (const size_t ordinal : outputOrdinals_) output.columns.push_back(batch.columns[ordinal]);
    return emit(rows.isAll() ? output : gather(output, rows.rows()));
  }

 private:
  RowFilter filter_;
  std::vector<size_t> outputOrdinals_;
};

class ExpandOperator final : public Operator {
 public:
  explicit ExpandOperator(std::vector<Projection> projections)
      : projections_(std::move(projections)) {}

  Flow push(const Batch& batch) override {
    for (Projection& projection : projections_) {
      if (emit(projection.evaluate(batch)) == Flow::kEnough) return Flow::kEnough;
    }
    return Flow::kMore;
  }

 private:
  std::vector<Projection> projections_;
};

/// Ends each morsel after `limit` rows.
class LocalLimitOperator final : public Operator {
 public:
  explicit LocalLimitOperator(int64_t limit) : limit_(limit) {}

  void beginMorsel(Sequence /*sequence*/) override { remaining_ = limit_; }

  Flow push(const Batch& batch) override {
    const Row count = std::min<int64_t>(batch.numRows, remaining_);
    remaining_ -= count;
    const Flow flow = emit({batch.columns, count});
    return remaining_ > 0 ? flow : Flow::kEnough;
  }

 private:
  int64_t limit_;
  int64_t remaining_ = 0;
};

}  // namespace cerium
