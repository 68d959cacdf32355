#include "execution/merge_join/merge_join.h"

#include "catalyst/expressions/evaluator.h"
#include "execution/join/join_layout.h"
#include "execution/merge_join/merge_cursor.h"

namespace cerium {
namespace {

bool padsLeft(JoinType type) {
  return type == JoinType::kRightOuter || type == JoinType::kFullOuter;
}
bool padsRight(JoinType type) {
  return type == JoinType::kLeftOuter || type == JoinType::kFullOuter;
}

/// Turns the steps of a merge into the rows of the join. A side that may be absent from a row has
/// a row of NULLs after its last, so that one batch can hold both pairs and unmatched rows.
class PartitionMerger {
 public:
  PartitionMerger(const MergeJoinSpec& spec, size_t partition, const QueryContext& context)
      : type_(spec.join->joinType),
        context_(context),
        left_(spec.left.rows->takeAll(context.threads(), partition, padsLeft(type_) ? 1 : 0)),
        right_(spec.right.rows->takeAll(context.threads(), partition, padsRight(type_) ? 1 : 0)),
        cursor_(keysOf(spec), {.numLeftRows = left_.numRows,
                               .numRightRows = right_.numRows,
                               .listsLeftRows = padsRight(type_) || isLeftExistence(type_),
                               .listsRightRows = padsLeft(type_),
                               .firstPairOnly = isLeftExistence(type_) && !spec.join->condition}),
        output_(spec.output, spec.left.columns, spec.right.columns),
        rightMatched_(spec.memory, padsLeft(type_) ? right_.numRows : 0) {
    if (const ExprPtr& condition = spec.join->condition) {
      const Attributes columns = condition->references().toVector();
      conditionInput_.emplace(columns, spec.left.columns, spec.right.columns);
      condition_.emplace(context.bindSubqueries(condition), columns);
    }
  }

  std::optional<Batch> next() {
    for (cursor_.advance(steps_); steps_.size > 0; cursor_.advance(steps_)) {
      context_.throwIfStopped();
      findMatches();
      const VectorPtr exists = keepRowsOfResult();
      if (steps_.size > 0) return assemble(output_, steps_, exists);
    }
    return std::nullopt;
  }

 private:
  MergeKeys keysOf(const MergeJoinSpec& spec) const {
    MergeKeys keys;
    for (size_t i = 0; i < spec.left.keys.size(); ++i) {
      keys.add(*left_.columns[spec.left.keys[i]], *right_.columns[spec.right.keys[i]],
               spec.join->keys.nullSafe[i] != 0);
    }
    return keys;
  }

  Batch assemble(const JoinLayout& layout, const MergeCursor::Steps& rows,
                 const VectorPtr& exists = nullptr) const {
    return layout.assemble({&left_, {rows.left.data(), rows.size}},
                           {&right_, {rows.right.data(), rows.size}}, exists);
  }

  /// Marks the steps that are pairs and satisfy the rest of the condition.
  void findMatches() {
    std::array<Row, kVectorSize> stepOfPair;
    pairs_.size = 0;
    for (Row step = 0; step < steps_.size; ++step) {
      const bool isPair = steps_.left[step] < left_.numRows && steps_.right[step] < right_.numRows;
      isMatch_[step] = isPair && !condition_;
      pairs_.left[pairs_.size] = steps_.left[step];
      pairs_.right[pairs_.size] = steps_.right[step];
      stepOfPair[pairs_.size] = step;
      pairs_.size += isPair ? 1 : 0;
    }
    if (!condition_ || pairs_.size == 0) return;
    condition_->select(assemble(*conditionInput_, pairs_), Selection::all(pairs_.size))
        .forEach([&](Row pair) { isMatch_[stepOfPair[pair]] = true; });
  }

  /// Keeps the steps that are rows of the result, and returns the column of an existence join.
  VectorPtr keepRowsOfResult() {
    const MutableVectorPtr exists =
        type_ == JoinType::kExistence ? Vector::makeFlat(kBooleanType, steps_.size) : nullptr;
    Row count = 0;
    for (Row step = 0; step < steps_.size; ++step) {
      const Row left = steps_.left[step];
      const Row right = steps_.right[step];
      if (isMatch_[step]) {
        lastMatchedLeft_ = left;
        if (padsLeft(type_)) rightMatched_[right] = 1;
      }
      if (!isRowOfResult(left, right, isMatch_[step])) continue;
      if (exists) exists->mutableValues<int8_t>()[count] = lastMatchedLeft_ == left ? 1 : 0;
      steps_.left[count] = left;
      steps_.right[count++] = right;
    }
    steps_.size = count;
    if (isLeftExistence(type_) && lastMatchedLeft_) cursor_.skipPairsOf(*lastMatchedLeft_);
    return exists;
  }

  bool isRowOfResult(Row left, Row right, bool isMatch) const {
    if (left == left_.numRows) return rightMatched_[right] == 0;
    if (right < right_.numRows) return isMatch && !isLeftExistence(type_);
    if (type_ == JoinType::kExistence) return true;
    return (lastMatchedLeft_ == left) == (type_ == JoinType::kLeftSemi);
  }

  JoinType type_;
  const QueryContext& context_;
  Batch left_;
  Batch right_;
  MergeCursor cursor_;
  JoinLayout output_;
  std::optional<JoinLayout> conditionInput_;
  std::optional<RowFilter> condition_;

  MergeCursor::Steps steps_;
  MergeCursor::Steps pairs_;
  std::array<bool, kVectorSize> isMatch_{};
  /// A left row's steps follow each other, so only the last one with a match need be known.
  std::optional<Row> lastMatchedLeft_;
  TrackedArray<uint8_t> rightMatched_;
};

}  // namespace

BatchIterator mergePartitions(const MergeJoinSpec& spec, size_t partition,
                              const QueryContext& context) {
  return [merger = std::make_shared<PartitionMerger>(spec, partition, context)] {
    return merger->next();
  };
}

}  // namespace cerium
