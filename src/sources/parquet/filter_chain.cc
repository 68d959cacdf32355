#include "sources/parquet/filter_chain.h"

#include "catalyst/expressions/attribute_set.h"
#include "catalyst/expressions/evaluator.h"
#include "catalyst/expressions/predicates.h"
#include "vector/copy.h"

namespace cerium::parquet {
namespace {

using Clock = ReaderContext::Clock;

/// A runtime filter that passes more than this share of its first rows in a row group is dropped
/// until the next one, where clustered keys may make it useful again.
constexpr double kUselessPassRate = 0.9;
constexpr size_t kTrialRows = 4096;
/// How much of its weight a measurement keeps each time that another is added.
constexpr double kDecay = 0.95;

/// Joins the conjuncts that read only one and the same column, so that it is decoded once for them.
Expressions groupByColumn(const Expressions& filters) {
  Expressions groups;
  AttributeMap<size_t> groupOfColumn;
  for (const ExprPtr& filter : filters) {
    for (const ExprPtr& conjunct : splitConjunctivePredicates(filter)) {
      const AttributeSet references = conjunct->references();
      if (references.size() == 1 && !conjunct->canThrow()) {
        const auto [entry, isNew] =
            groupOfColumn.try_emplace((*references.begin())->exprId, groups.size());
        if (!isNew) {
          Expressions operands = splitConjunctivePredicates(groups[entry->second]);
          operands.push_back(conjunct);
          groups[entry->second] = conjunction(std::move(operands));
          continue;
        }
      }
      groups.push_back(conjunct);
    }
  }
  return groups;
}

}  // namespace

/// One condition, one runtime filter, or one mask.
class FilterChain::Step {
 public:
  Step(ExprPtr condition, const Attributes& columns)
      : condition_(std::move(condition)), inputs_(condition_->references().toVector()) {
    findColumns(columns);
    rowFilter_.emplace(condition_, inputs_);
    test_.evaluate = [this](const VectorPtr& values) {
      return evaluateCondition({{values}, values->size()});
    };
  }

  Step(const ScanRequest::RuntimeFilter& runtime, const Attributes& columns)
      : inputs_{runtime.column}, bounds_(runtime.filter->bounds()), passedIndices_(kVectorSize) {
    findColumns(columns);
    test_.evaluate = [this, filter = runtime.filter](const VectorPtr& values) {
      const Selection all = Selection::all(values->size());
      const Row count = filter->select(*flatten(values, all), all, passedIndices_.data());
      return Selection({passedIndices_.data(), count}, all.extent());
    };
  }

  explicit Step(std::unique_ptr<RowMask> mask) : mask_(std::move(mask)) {}

  const std::vector<size_t>& columns() const { return columns_; }

  Verdict verdict(absl::FunctionRef<ValueRange(size_t)> rangeOf) const {
    if (!condition_) return judge(bounds_, rangeOf(columns_.front()));
    return judge(*condition_, [&](const AttributeReference& attribute) {
      return rangeOf(columns_[*ordinalOf(attribute.exprId, inputs_)]);
    });
  }

  void startRowGroup() {
    test_.passingCodes.reset();
    test_.needsRows = false;
    rowsInGroup_ = passedInGroup_ = 0;
  }

  Row select(RowSet rows, Row windowSize, const ColumnReaders& readers, Row* passed) {
    if (mask_) return mask_->select(rows, passed);
    if (columns_.size() == 1) {
      test_.liveFraction = static_cast<double>(rows.size()) / windowSize;
      return readers[columns_.front()]->select(rows, test_, passed);
    }
    const auto evaluate = [&](RowSet slice) {
      Batch batch{.numRows = slice.size()};
      for (const size_t column : columns_) batch.columns.push_back(readers[column]->read(slice));
      return evaluateCondition(batch);
    };
    return selectInSlices(rows, evaluate, passed);
  }

  void record(Row numRows, Row numPassed, Clock::duration time) {
    rowsInGroup_ += numRows;
    passedInGroup_ += numPassed;
    recentRejections_ = (recentRejections_ * kDecay) + (numRows - numPassed);
    recentTime_ = (recentTime_ * kDecay) + static_cast<double>(time.count());
  }

  /// Steps run in ascending order of this: the time that it takes to reject a row.
  double rank() const {
    if (condition_ && condition_->canThrow()) return std::numeric_limits<double>::infinity();
    return recentTime_ / (recentRejections_ + 1);
  }

  bool isUseless() const {
    return !condition_ && !mask_ && rowsInGroup_ >= kTrialRows &&
           static_cast<double>(passedInGroup_) >
               kUselessPassRate * static_cast<double>(rowsInGroup_);
  }

 private:
  void findColumns(const Attributes& columns) {
    for (const AttributePtr& input : inputs_)
      columns_.push_back(*ordinalOf(input->exprId, columns));
  }

  Selection evaluateCondition(const Batch& batch) {
    return rowFilter_->select(batch, Selection::all(batch.numRows));
  }

  /// Both are null for a runtime filter.
  ExprPtr condition_;
  std::unique_ptr<RowMask> mask_;
  Attributes inputs_;
  std::vector<size_t> columns_;
  std::optional<RowFilter> rowFilter_;
  std::optional<ValueFilter::Bounds> bounds_;
  std::vector<Row> passedIndices_;
  ColumnTest test_;

  size_t rowsInGroup_ = 0;
  size_t passedInGroup_ = 0;
  double recentRejections_ = 0;
  double recentTime_ = 0;
};

FilterChain::FilterChain(const ScanRequest& request, const Attributes& columns,
                         ReaderContext& context)
    : context_(context) {
  for (const ExprPtr& condition : groupByColumn(request.filters)) {
    steps_.push_back(std::make_unique<Step>(condition, columns));
  }
  for (const ScanRequest::RuntimeFilter& runtime : request.runtimeFilters) {
    steps_.push_back(std::make_unique<Step>(runtime, columns));
  }
}

FilterChain::~FilterChain() = default;

bool FilterChain::start(absl::FunctionRef<ValueRange(size_t)> rangeOf) {
  active_.clear();
  for (const std::unique_ptr<Step>& step : steps_) {
    const Verdict verdict = step->verdict(rangeOf);
    if (verdict == Verdict::kNoRowPasses) return false;
    if (verdict == Verdict::kAllRowsPass) continue;
    step->startRowGroup();
    active_.push_back(step.get());
  }
  adapt();
  return true;
}

void FilterChain::addMasks(RowMasks masks) {
  for (std::unique_ptr<RowMask>& mask : masks) {
    const auto place = active_.begin() + std::ssize(masks_);
    active_.insert(place, masks_.emplace_back(std::make_unique<Step>(std::move(mask))).get());
  }
}

void FilterChain::finish() {
  active_.clear();
  masks_.clear();
}

std::vector<RowRange> FilterChain::hopelessPages(
    absl::FunctionRef<std::vector<PageRange>(size_t)> pagesOf) const {
  std::vector<RowRange> hopeless;
  for (const Step* step : active_) {
    if (step->columns().size() != 1) continue;
    for (const PageRange& page : pagesOf(step->columns().front())) {
      if (step->verdict([&](size_t) { return page.values; }) == Verdict::kNoRowPasses) {
        hopeless.push_back(page.rows);
      }
    }
  }
  return hopeless;
}

Row FilterChain::select(RowSet window, const ColumnReaders& readers, Row* passed) {
  const auto workTime = [&] { return Clock::now() - context_.loadingTime; };
  RowSet rows = window;
  Clock::time_point before = workTime();
  for (Step* step : active_) {
    const Row count = step->select(rows, window.size(), readers, passed);
    const Clock::time_point after = workTime();
    step->record(rows.size(), count, after - std::exchange(before, after));
    rows = RowSet::of(passed, count);
    if (rows.empty()) break;
  }
  if (active_.empty()) window.copyTo(passed);
  adapt();
  return rows.size();
}

void FilterChain::adapt() {
  if (const size_t dropped = std::erase_if(active_, std::mem_fn(&Step::isUseless))) {
    context_.metrics->runtimeFiltersDropped.fetch_add(dropped, std::memory_order_relaxed);
  }
  if (!std::ranges::is_sorted(active_, {}, &Step::rank)) {
    std::ranges::stable_sort(active_, {}, &Step::rank);
  }
}

}  // namespace cerium::parquet
