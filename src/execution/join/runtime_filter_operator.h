#pragma once

#include "execution/pipeline/pipeline.h"
#include "vector/copy.h"
#include "vector/value_filter.h"

namespace cerium {

/// Applies a runtime filter to every row, which a scan need not.
class RuntimeFilterOperator final : public Operator {
 public:
  RuntimeFilterOperator(size_t ordinal, std::shared_ptr<const ValueFilter> filter)
      : ordinal_(ordinal), filter_(std::move(filter)) {}

  Flow push(const Batch& batch) override {
    const Selection all = Selection::all(batch.numRows);
    std::array<Row, kVectorSize> passed;
    const Row count = filter_->select(*flatten(batch.columns[ordinal_], all), all, passed.data());
    return emit(count == batch.numRows ? batch : gather(batch, {passed.data(), count}));
  }

 private:
  size_t ordinal_;
  std::shared_ptr<const ValueFilter> filter_;
};

}  // namespace cerium
