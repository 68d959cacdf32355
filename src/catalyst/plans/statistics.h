#pragma once

#include <optional>

#include "catalyst/expressions/attribute_set.h"
#include "types/value.h"

namespace cerium {

class LogicalPlan;

/// A column as it is in the table that it comes from. Filters on other columns do not change it.
struct ColumnSource {
  /// Only tells tables apart. Null for a computed column.
  const LogicalPlan* table = nullptr;
  double rowCount = 0;
  double distinctCount = 0;
};

/// Estimates about one column. They guide choices, and no answer may depend on them.
struct ColumnStat {
  std::optional<double> distinctCount;
  std::optional<Value> min;
  std::optional<Value> max;
  std::optional<double> nullFraction;
  /// Of a string, in bytes.
  std::optional<double> averageLength;
  /// Set by the estimator.
  ColumnSource source;
};

/// Estimates about the result of an operator.
struct Statistics {
  double rowCount = 0;
  double sizeInBytes = 0;
  AttributeMap<ColumnStat> attributeStats;
};

}  // namespace cerium
