#pragma once

// What analysis refuses in grouping sets, PIVOT and UNPIVOT.

#include "catalyst/expressions/expression.h"

namespace cerium::errors {

Error groupingWithoutGroupingSets(const Expression& call);
Error groupingColumnMismatch(const Expression& argument, const Expressions& keys);
Error groupingIdColumnMismatch(const Expressions& arguments, const Expressions& keys);
Error groupingSizeLimitExceeded(size_t limit);
Error nondeterministicGroupingKey(const Expression& key);

Error incomparablePivotColumn(const Expression& column);
Error nonLiteralPivotValue(const Expression& value);
Error pivotValueTypeMismatch(const Expression& value, const DataType& columnType);
Error pivotWithoutAggregate(const Expression& column);

Error unpivotRequiresAttributes(const Expression& value);
Error unpivotValueSizeMismatch(size_t given, size_t expected);
Error unpivotValueTypeMismatch(const Expressions& values);

}  // namespace cerium::errors
