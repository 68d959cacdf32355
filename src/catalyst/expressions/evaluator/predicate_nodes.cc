#include <absl/container/flat_hash_set.h>

#include "catalyst/expressions/evaluator/nodes.h"
#include "catalyst/expressions/evaluator/row_list.h"
#include "vector/copy.h"
#include "vector/keys.h"

namespace cerium::evaluator {
namespace {

MutableVectorPtr makeBooleans(Row size, bool value) {
  MutableVectorPtr result = Vector::makeFlat(kBooleanType, size);
  std::fill_n(result->mutableValues<uint8_t>(), size, value);
  return result;
}

/// Unset booleans that are NULL where a flat vector is.
MutableVectorPtr makeBooleansLike(const Vector& flat, Row size) {
  MutableVectorPtr result = Vector::makeFlat(kBooleanType, size);
  if (flat.nulls()) std::copy_n(flat.nulls(), size, result->mutableNulls());
  return result;
}

/// Folds one more operand into the result of an AND or an OR, and returns the rows still open.
Selection addOperand(const VectorPtr& operand, bool decisive, const Selection& open, Vector& result,
                     RowList& stillOpen) {
  const VectorPtr flat = flatten(operand, open);
  const auto* values = flat->values<uint8_t>();
  const uint8_t* nulls = flat->nulls();
  auto* results = result.mutableValues<uint8_t>();
  if (nulls == nullptr && result.nulls() == nullptr) {
    open.forEach([=](Row row) { results[row] = values[row]; });
  } else {
    open.forEach([=, unknown = result.mutableNulls()](Row row) {
      const bool isNull = nulls != nullptr && nulls[row] != 0;
      const bool decides = !isNull && (values[row] != 0) == decisive;
      results[row] = decides == decisive;
      unknown[row] = !decides && (isNull || unknown[row] != 0);
    });
  }
  return stillOpen.selectFlagged(open, results, !decisive);
}

class Connective final : public ValueNode {
 public:
  Connective(std::vector<ValueNodePtr> operands, bool decisive)
      : operands_(std::move(operands)), decisive_(decisive) {}

  VectorPtr evaluate(Frame& frame, const Selection& rows) override {
    const MutableVectorPtr result = makeBooleans(rows.extent(), !decisive_);
    Selection open = rows;
    for (const ValueNodePtr& operand : operands_) {
      open = addOperand(operand->evaluate(frame, open), decisive_, open, *result, open_);
      if (open.empty()) break;
    }
    return result;
  }

 private:
  std::vector<ValueNodePtr> operands_;
  bool decisive_;
  RowList open_;
};

class Negation final : public ValueNode {
 public:
  explicit Negation(ValueNodePtr child) : child_(std::move(child)) {}

  VectorPtr evaluate(Frame& frame, const Selection& rows) override {
    const VectorPtr flat = flatten(child_->evaluate(frame, rows), rows);
    const MutableVectorPtr result = makeBooleansLike(*flat, rows.extent());
    std::transform(flat->values<uint8_t>(), flat->values<uint8_t>() + rows.extent(),
                   result->mutableValues<uint8_t>(), std::logical_not{});
    return result;
  }

 private:
  ValueNodePtr child_;
};

class FilterResult final : public ValueNode {
 public:
  explicit FilterResult(FilterNodePtr filter) : filter_(std::move(filter)) {}

  VectorPtr evaluate(Frame& frame, const Selection& rows) override {
    const MutableVectorPtr result = makeBooleans(rows.extent(), false);
    filter_->select(frame, rows).forEach([results = result->mutableValues<uint8_t>()](Row row) {
      results[row] = 1;
    });
    return result;
  }

 private:
  FilterNodePtr filter_;
};

template <class T>
class InSet final : public ValueNode {
 public:
  InSet(ValueNodePtr value, VectorPtr list) : value_(std::move(value)), list_(std::move(list)) {
    for (Row row = 0; row < list_->size(); ++row) {
      if (list_->isNull(row)) {
        hasNull_ = true;
      } else if (set_.insert(list_->values<T>()[row]).second) {
        members_.push_back(list_->values<T>()[row]);
      }
    }
  }

  VectorPtr evaluate(Frame& frame, const Selection& rows) override {
    const VectorPtr flat = normalize(value_->evaluate(frame, rows), rows);
    const MutableVectorPtr result = makeBooleansLike(*flat, rows.extent());
    const Selection known = known_.selectNulls(rows, *flat, false);
    auto* found = result->mutableValues<uint8_t>();
    std::fill_n(found, rows.extent(), 0);
    lookUp(flat->values<T>(), known, found);
    if (hasNull_) {
      known.forEach([=, nulls = result->mutableNulls()](Row row) { nulls[row] = found[row] ^ 1; });
    }
    return result;
  }

 private:
  /// Up to this many members, a pass over the rows for each is faster than hashing.
  static constexpr size_t kMaxScanned = std::same_as<T, String> ? 4 : 8;

  struct Hash {
    size_t operator()(const T& value) const { return hashKey(value); }
  };
  struct Equal {
    bool operator()(const T& left, const T& right) const { return keyEquals(left, right); }
  };

  void lookUp(const T* __restrict values, const Selection& rows, uint8_t* __restrict found) const {
    if (members_.size() > kMaxScanned) {
      rows.forEach([&](Row row) { found[row] = set_.contains(values[row]); });
      return;
    }
    for (const T member : members_) {
      rows.forEach([&](Row row) { found[row] |= keyEquals(values[row], member); });
    }
  }

  ValueNodePtr value_;
  /// Owns the members' strings.
  VectorPtr list_;
  std::vector<T> members_;
  absl::flat_hash_set<T, Hash, Equal> set_;
  bool hasNull_ = false;
  RowList known_;
};

/// An OR of equalities whose left side is computed once.
class InList final : public ValueNode {
 public:
  InList(ValueNodePtr value, std::vector<ValueNodePtr> list, std::unique_ptr<ScalarKernel> equals)
      : value_(std::move(value)), list_(std::move(list)), equals_(std::move(equals)) {}

  VectorPtr evaluate(Frame& frame, const Selection& rows) override {
    const VectorPtr value = flatten(value_->evaluate(frame, rows), rows);
    const MutableVectorPtr result = makeBooleansLike(*value, rows.extent());
    Selection open = open_.selectNulls(rows, *value, false);
    for (const ValueNodePtr& member : list_) {
      if (open.empty()) break;
      const std::array sides{value, member->evaluate(frame, open)};
      open = addOperand(equals_->apply(sides, open), true, open, *result, open_);
    }
    return result;
  }

 private:
  ValueNodePtr value_;
  std::vector<ValueNodePtr> list_;
  std::unique_ptr<ScalarKernel> equals_;
  RowList open_;
};

}  // namespace

ValueNodePtr makeConnective(std::vector<ValueNodePtr> operands, bool decisive) {
  return std::make_shared<Connective>(std::move(operands), decisive);
}

ValueNodePtr makeNot(ValueNodePtr child) { return std::make_shared<Negation>(std::move(child)); }

ValueNodePtr makeFilterResult(FilterNodePtr filter) {
  return std::make_shared<FilterResult>(std::move(filter));
}

ValueNodePtr makeInSet(ValueNodePtr value, const DataType& type, std::span<const Value> list) {
  return visitStorage(type.storage(), [&]<class T> -> ValueNodePtr {
    return std::make_shared<InSet<T>>(std::move(value), Vector::fromValues(type, list));
  });
}

ValueNodePtr makeInList(ValueNodePtr value, std::vector<ValueNodePtr> list,
                        std::unique_ptr<ScalarKernel> equals) {
  return std::make_shared<InList>(std::move(value), std::move(list), std::move(equals));
}

}  // namespace cerium::evaluator
