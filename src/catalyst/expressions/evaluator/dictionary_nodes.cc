#include "catalyst/expressions/evaluator/nodes.h"
#include "catalyst/expressions/evaluator/row_list.h"
#include "vector/copy.h"

namespace cerium::evaluator {
namespace {

/// Decides when to evaluate a column's dictionary, and remembers for which one that was done.
class DictionaryTracker {
 public:
  explicit DictionaryTracker(size_t column) : column_(column) {}

  /// The column's indices if the results for its entries are at hand, and otherwise null.
  /// `computeEntries` is called once a dictionary has served as many rows as it has entries, so
  /// that at worst the work doubles.
  const Row* prepare(const Frame& frame, const Selection& rows,
                     absl::FunctionRef<void(Frame& entries)> computeEntries) {
    const Vector& column = *frame.columns[column_];
    if (!column.isDictionary() || column.dictionary()->size() > kMaxEntries) return nullptr;
    if (column.dictionary() != dictionary_) {
      dictionary_ = column.dictionary();
      rowsUntilWorthwhile_ = dictionary_->size();
      isReady_ = false;
    }
    if (rowsUntilWorthwhile_ > 0) {
      rowsUntilWorthwhile_ -= rows.size();
      isReady_ = rowsUntilWorthwhile_ <= 0 && tryOnEntries(computeEntries);
    }
    return isReady_ ? column.indices() : nullptr;
  }

 private:
  /// Results that are much larger than this no longer stay in the cache.
  static constexpr Row kMaxEntries = 1 << 17;

  bool tryOnEntries(absl::FunctionRef<void(Frame& entries)> computeEntries) const {
    std::vector<VectorPtr> columns(column_ + 1);
    columns.back() = dictionary_;
    Frame entries{columns, Selection::all(dictionary_->size())};
    try {
      computeEntries(entries);
      return true;
    } catch (const Error&) {
      // Perhaps no live row has the entry that failed. If one does, it raises the error again.
      return false;
    }
  }

  size_t column_;
  VectorPtr dictionary_;
  int64_t rowsUntilWorthwhile_ = 0;
  bool isReady_ = false;
};

class DictionaryValue final : public ValueNode {
 public:
  DictionaryValue(ValueNodePtr node, size_t column) : node_(std::move(node)), tracker_(column) {}

  VectorPtr evaluate(Frame& frame, const Selection& rows) override {
    const Row* indices = tracker_.prepare(frame, rows, [&](Frame& entries) {
      results_ = slice(flatten(node_->evaluate(entries, entries.rows), entries.rows), 0,
                       entries.rows.size());
    });
    if (indices == nullptr) return node_->evaluate(frame, rows);
    // Strings stay encoded, for the sake of whatever groups or compares them next.
    const bool staysEncoded = results_->storage() == Storage::kString;
    if (!staysEncoded && rows.isAll()) return gather(results_, {indices, rows.size()});
    const MutableVectorPtr result = Vector::makeDictionary(results_, rows.extent());
    std::copy_n(indices, rows.extent(), result->mutableIndices());
    return staysEncoded ? result : flatten(result, rows);
  }

 private:
  ValueNodePtr node_;
  DictionaryTracker tracker_;
  VectorPtr results_;
};

class DictionaryFilter final : public FilterNode {
 public:
  DictionaryFilter(FilterNodePtr node, size_t column) : node_(std::move(node)), tracker_(column) {}

  Selection select(Frame& frame, const Selection& rows) override {
    const Row* indices = tracker_.prepare(frame, rows, [&](Frame& entries) {
      const Selection passed = node_->select(entries, entries.rows);
      passes_.reset(entries.rows.size());
      passes_.set(passed);
      allPass_ = passed.isAll();
    });
    if (indices == nullptr) return node_->select(frame, rows);
    if (allPass_) return rows;
    return passed_.selectIf(rows,
                            [=, passes = passes_.data()](Row row) { return passes[indices[row]]; });
  }

 private:
  FilterNodePtr node_;
  DictionaryTracker tracker_;
  RowFlags passes_;
  bool allPass_ = false;
  RowList passed_;
};

}  // namespace

ValueNodePtr perDictionary(ValueNodePtr node, size_t column) {
  return std::make_shared<DictionaryValue>(std::move(node), column);
}

FilterNodePtr perDictionary(FilterNodePtr node, size_t column) {
  return std::make_unique<DictionaryFilter>(std::move(node), column);
}

}  // namespace cerium::evaluator
