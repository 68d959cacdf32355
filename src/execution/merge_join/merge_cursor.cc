#include "execution/merge_join/merge_cursor.h"

#include "vector/keys.h"

namespace cerium {
namespace {

template <class T>
std::weak_ordering compareScalars(const Vector& left, Row leftRow, const Vector& right,
                                  Row rightRow) {
  const T& first = left.values<T>()[leftRow];
  const T& second = right.values<T>()[rightRow];
  if (keyEquals(first, second)) return std::weak_ordering::equivalent;
  return keyLess(first, second) ? std::weak_ordering::less : std::weak_ordering::greater;
}

}  // namespace

void MergeKeys::add(const Vector& left, const Vector& right, bool nullSafe) {
  Key& key = keys_.emplace_back(&left, &right, nullSafe, compareKeys);
  if (left.type().isNested()) return;
  key.compareValues = visitStorage(left.storage(), []<class T> { return &compareScalars<T>; });
}

std::weak_ordering MergeKeys::compare(Row left, Row right) const {
  for (const Key& key : keys_) {
    const bool rightIsNull = key.right->isNull(right);
    if (key.left->isNull(left)) {
      if (rightIsNull && key.nullSafe) continue;
      return std::weak_ordering::less;
    }
    if (rightIsNull) return std::weak_ordering::greater;
    const std::weak_ordering order = key.compareValues(*key.left, left, *key.right, right);
    if (order != 0) return order;
  }
  return std::weak_ordering::equivalent;
}

void MergeCursor::advance(Steps& steps) {
  const auto add = [&steps](Row left, Row right) {
    steps.left[steps.size] = left;
    steps.right[steps.size++] = right;
  };
  for (steps.size = 0; steps.size < kVectorSize;) {
    if (options_.listsRightRows && nextRight_ < groupBegin_) {
      add(options_.numLeftRows, nextRight_++);
    } else if (nextPair_ < pairsEnd_) {
      add(left_, nextPair_++);
    } else if (hasGroup_) {
      if (options_.listsLeftRows) add(left_, options_.numRightRows);
      ++left_;
      hasGroup_ = false;
    } else if (left_ < options_.numLeftRows) {
      findGroup();
    } else if (groupBegin_ < options_.numRightRows) {
      groupBegin_ = options_.numRightRows;
    } else {
      break;
    }
  }
}

void MergeCursor::skipPairsOf(Row left) {
  if (left == left_) nextPair_ = pairsEnd_;
}

void MergeCursor::findGroup() {
  if (groupBegin_ == groupEnd_ || keys_.compare(left_, groupBegin_) != 0) {
    const Row end = options_.numRightRows;
    groupBegin_ = groupEnd_;
    while (groupBegin_ < end && keys_.compare(left_, groupBegin_) > 0) ++groupBegin_;
    groupEnd_ = groupBegin_;
    while (groupEnd_ < end && keys_.compare(left_, groupEnd_) == 0) ++groupEnd_;
  }
  hasGroup_ = true;
  nextPair_ = groupBegin_;
  pairsEnd_ = options_.firstPairOnly ? std::min(groupBegin_ + 1, groupEnd_) : groupEnd_;
}

}  // namespace cerium
