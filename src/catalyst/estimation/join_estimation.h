#pragma once

#include <span>

#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/statistics.h"

namespace cerium {

/// One side of an equality in a join's condition.
struct KeyStat {
  double distinctCount = 1;
  ColumnSource source;

  static KeyStat of(const Expression& key, const Statistics& input);
};

struct KeyPair {
  KeyStat left;
  KeyStat right;
};

/// The number of values that the keys range over: one pair of rows in so many has equal keys.
double keyDomain(std::span<const KeyPair> keys);

struct JoinSelectivity {
  /// The fraction of all pairs of rows that match.
  double ofPairs = 1;
  /// The fraction of left rows that have a match.
  double ofLeftRows = 1;
  bool hasKeys = false;

  static JoinSelectivity of(const Join& join, const Statistics& left, const Statistics& right);

  double resultRows(JoinType type, double leftRows, double rightRows) const;
  /// Counts the NULLs with which a left outer join pads its right side.
  void addPadding(Statistics& result, const Attributes& rightColumns) const;
};

Statistics estimateJoin(const Join& join, const Statistics& left, const Statistics& right);

}  // namespace cerium
