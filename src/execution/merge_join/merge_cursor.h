#pragma once

#include <array>
#include <compare>
#include <span>
#include <vector>

#include "vector/batch.h"

namespace cerium {

/// Compares the keys of two long batches of flat columns, in ascending order with NULLs first.
class MergeKeys {
 public:
  /// A NULL in a key that is not null-safe equals nothing: the left row counts as the lesser.
  void add(const Vector& left, const Vector& right, bool nullSafe);

  std::weak_ordering compare(Row left, Row right) const;

 private:
  struct Key {
    const Vector* left;
    const Vector* right;
    bool nullSafe;
    std::weak_ordering (*compareValues)(const Vector&, Row, const Vector&, Row);
  };

  std::vector<Key> keys_;
};

/// Walks through two sorted inputs, and lists its steps. A step is a pair of rows with equal keys,
/// or one row alone, which says that all the pairs of that row have been listed. The side that a
/// step lacks has the number of its rows in the place of a row.
class MergeCursor {
 public:
  struct Options {
    Row numLeftRows = 0;
    Row numRightRows = 0;
    /// Whether a side's rows have steps of their own.
    bool listsLeftRows = false;
    bool listsRightRows = false;
    /// Whether each left row gets only its first pair.
    bool firstPairOnly = false;
  };

  struct Steps {
    std::array<Row, kVectorSize> left;
    std::array<Row, kVectorSize> right;
    Row size = 0;
  };

  MergeCursor(MergeKeys keys, const Options& options) : keys_(std::move(keys)), options_(options) {}

  /// Lists as many steps as fit. There are none at the end.
  void advance(Steps& steps);

  /// Leaves out those pairs of this left row that have not been listed yet.
  void skipPairsOf(Row left);

 private:
  void findGroup();

  MergeKeys keys_;
  Options options_;

  Row left_ = 0;
  /// Whether the group is that of `left_`.
  bool hasGroup_ = false;
  /// The right rows with the keys of a left row.
  Row groupBegin_ = 0;
  Row groupEnd_ = 0;
  /// Those of the group that `left_` is still to be paired with.
  Row nextPair_ = 0;
  Row pairsEnd_ = 0;
  /// The first right row that has not had its own step.
  Row nextRight_ = 0;
};

}  // namespace cerium
