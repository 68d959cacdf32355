#pragma once

#include <algorithm>
#include <numeric>

#include "vector/selection.h"

namespace cerium::parquet {

/// Rows of a row group in ascending order: a range, or a view of a list.
class RowSet {
 public:
  static RowSet range(Row first, Row size) { return {nullptr, first, size}; }
  /// A list without gaps becomes a range.
  static RowSet of(const Row* rows, Row size) {
    if (size == 0) return range(0, 0);
    return {rows[size - 1] - rows[0] == size - 1 ? nullptr : rows, rows[0], size};
  }

  Row size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool isRange() const { return list_ == nullptr; }
  /// Null for a range.
  const Row* list() const { return list_; }

  Row operator[](Row index) const { return isRange() ? first_ + index : list_[index]; }
  Row first() const { return first_; }
  Row last() const { return (*this)[size_ - 1]; }

  /// At most `count` rows, from the one at `index` on.
  RowSet slice(Row index, Row count) const {
    count = std::min(count, size_ - index);
    return isRange() ? range(first_ + index, count) : of(list_ + index, count);
  }

  /// How many rows come before `end`, which is past the first.
  Row countBefore(Row end) const {
    if (last() < end) return size_;
    if (isRange()) return end - first_;
    return static_cast<Row>(std::lower_bound(list_, list_ + size_, end) - list_);
  }

  /// `out` may be the list itself, or lie before it.
  void copyTo(Row* out) const {
    if (isRange()) {
      std::iota(out, out + size_, first_);
    } else if (out != list_) {
      std::copy_n(list_, size_, out);
    }
  }

 private:
  RowSet(const Row* list, Row first, Row size) : list_(list), first_(first), size_(size) {}

  const Row* list_;
  Row first_;
  Row size_;
};

}  // namespace cerium::parquet
