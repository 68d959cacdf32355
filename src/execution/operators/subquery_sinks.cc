#include "execution/operators/subquery_sinks.h"

#include "catalyst/expressions/subquery_errors.h"
#include "execution/join/key_packer.h"
#include "execution/join/runtime_filters.h"
#include "execution/operators/row_collector.h"

namespace cerium {
namespace {

class ScalarSubquerySink final : public RowCollector {
 public:
  ScalarSubquerySink(const DataType& type, Value& value, MemoryTrackerPtr memory)
      : RowCollector({.types = {type}, .enoughRows = 2, .memory = std::move(memory)}),
        value_(value) {
    value_ = Value::null(type);
  }

  void finalize() override {
    RowCollector::finalize();
    if (numRows(0) > 1) throw errors::scalarSubqueryTooManyRows();
    for (const Batch& batch : takeBatches()) value_ = batch.columns.front()->valueAt(0);
  }

 private:
  Value& value_;
};

class KeyFilterSink final : public RowCollector {
 public:
  KeyFilterSink(const SparkPlan& subquery, bool isExact, const QueryContext& context)
      : RowCollector({.types = typesOf(subquery.output()), .memory = context.newTracker(subquery)}),
        isExact_(isExact),
        threads_(context.threads()),
        filter_(context.outcomeOf(subquery).filter) {}

  void finalize() override {
    const Batch keys = takeAll(threads_);
    const VectorPtr& column = keys.columns.front();
    std::optional<IntegerRange> range;
    if (isIntegerKey(column->type())) range = findRange(*column, keys.numRows, threads_);
    const auto makeFilter = isExact_ ? makeExactFilter : makeRuntimeFilter;
    filter_ = makeFilter(column, keys.numRows, range, threads_, memory());
  }

 private:
  bool isExact_;
  ThreadPool& threads_;
  std::shared_ptr<const ValueFilter>& filter_;
};

}  // namespace

std::shared_ptr<Sink> makeSubquerySink(const SparkPlan& subquery, SubqueryResult result,
                                       const QueryContext& context) {
  if (result != SubqueryResult::kValue) {
    return std::make_shared<KeyFilterSink>(subquery, result == SubqueryResult::kKeySet, context);
  }
  return std::make_shared<ScalarSubquerySink>(subquery.output().front()->type,
                                              context.outcomeOf(subquery).value,
                                              context.newTracker(subquery));
}

}  // namespace cerium
