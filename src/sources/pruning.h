#pragma once

// Decides a filter for many rows at once, from the bounds of their values.

#include <absl/functional/function_ref.h>

#include <optional>

#include "catalyst/expressions/named_expressions.h"
#include "vector/value_filter.h"

namespace cerium {

/// What is certain about a column's values in some rows. By default, nothing.
struct ValueRange {
  /// No value lies outside these, in SQL's order. They need not be values themselves.
  std::optional<ValueFilter::Bounds> bounds;
  bool mayHaveNulls = true;
  bool mayHaveValues = true;

  /// Of rows that all have this value.
  static ValueRange of(const Value& constant);
};

enum class Verdict : uint8_t { kNoRowPasses, kUnknown, kAllRowsPass };

using RangeLookup = absl::FunctionRef<ValueRange(const AttributeReference&)>;

Verdict judge(const Expression& condition, RangeLookup rangeOf);

/// Never kAllRowsPass, because values within a filter's bounds may fail it.
Verdict judge(const std::optional<ValueFilter::Bounds>& filter, const ValueRange& range);

}  // namespace cerium
