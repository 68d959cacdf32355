#include "catalyst/expressions/evaluator/nodes.h"
#include "catalyst/expressions/evaluator/row_list.h"
#include "vector/copy.h"

namespace cerium::evaluator {
namespace {

class BooleanFilter final : public FilterNode {
 public:
  BooleanFilter(ValueNodePtr condition, bool wanted)
      : condition_(std::move(condition)), wanted_(wanted) {}

  Selection select(Frame& frame, const Selection& rows) override {
    const VectorPtr flat = flatten(condition_->evaluate(frame, rows), rows);
    return passed_.selectFlagged(rows, flat->values<uint8_t>(), wanted_, flat->nulls());
  }

 private:
  ValueNodePtr condition_;
  bool wanted_;
  RowList passed_;
};

class NullFilter final : public FilterNode {
 public:
  NullFilter(ValueNodePtr value, bool wantsNulls)
      : value_(std::move(value)), wantsNulls_(wantsNulls) {}

  Selection select(Frame& frame, const Selection& rows) override {
    return passed_.selectNulls(rows, *value_->evaluate(frame, rows), wantsNulls_);
  }

 private:
  ValueNodePtr value_;
  bool wantsNulls_;
  RowList passed_;
};

class AllOf final : public FilterNode {
 public:
  explicit AllOf(std::vector<FilterNodePtr> filters) : filters_(std::move(filters)) {}

  Selection select(Frame& frame, const Selection& rows) override {
    Selection open = rows;
    for (const FilterNodePtr& filter : filters_) {
      open = filter->select(frame, open);
      if (open.empty()) break;
    }
    return open;
  }

 private:
  std::vector<FilterNodePtr> filters_;
};

class AnyOf final : public FilterNode {
 public:
  explicit AnyOf(std::vector<FilterNodePtr> filters) : filters_(std::move(filters)) {}

  Selection select(Frame& frame, const Selection& rows) override {
    passed_.reset(rows.extent());
    Selection open = rows;
    for (const FilterNodePtr& filter : filters_) {
      const Selection passed = filter->select(frame, open);
      if (passed.size() == open.size()) return rows;
      passed_.set(passed);
      if (!passed.empty() && filter != filters_.back()) {
        open = list_.selectFlagged(rows, passed_.data(), false);
      }
    }
    return list_.selectFlagged(rows, passed_.data(), true);
  }

 private:
  std::vector<FilterNodePtr> filters_;
  RowFlags passed_;
  RowList list_;
};

}  // namespace

FilterNodePtr makeBooleanFilter(ValueNodePtr condition, bool wanted) {
  return std::make_unique<BooleanFilter>(std::move(condition), wanted);
}

FilterNodePtr makeNullFilter(ValueNodePtr value, bool wantsNulls) {
  return std::make_unique<NullFilter>(std::move(value), wantsNulls);
}

FilterNodePtr makeAllOf(std::vector<FilterNodePtr> filters) {
  return std::make_unique<AllOf>(std::move(filters));
}

FilterNodePtr makeAnyOf(std::vector<FilterNodePtr> filters) {
  return std::make_unique<AnyOf>(std::move(filters));
}

}  // namespace cerium::evaluator
