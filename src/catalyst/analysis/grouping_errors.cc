#include "catalyst/analysis/grouping_errors.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cerium::errors {
namespace {

template <class... Arguments>
Error groupingError(std::string condition, fmt::format_string<Arguments...> message,
                    Arguments&&... arguments) {
  return {ErrorKind::kAnalysis, std::move(condition),
          fmt::format(message, std::forward<Arguments>(arguments)...)};
}

}  // namespace

Error groupingWithoutGroupingSets(const Expression& call) {
  return groupingError("UNSUPPORTED_GROUPING_EXPRESSION",
                       "\"{}\" needs a GROUP BY with ROLLUP, CUBE or GROUPING SETS, and can stand "
                       "only in its select list, HAVING or ORDER BY.",
                       call.sql())
      .at(call.origin());
}

Error groupingColumnMismatch(const Expression& argument, const Expressions& keys) {
  return groupingError("GROUPING_COLUMN_MISMATCH",
                       "grouping takes one of the keys ({}), and \"{}\" is none of them.",
                       formatAll(keys, Notation::kSql), argument.sql());
}

Error groupingIdColumnMismatch(const Expressions& arguments, const Expressions& keys) {
  return groupingError("GROUPING_ID_COLUMN_MISMATCH",
                       "grouping_id takes nothing, or all the keys in their order ({}), not ({}).",
                       formatAll(keys, Notation::kSql), formatAll(arguments, Notation::kSql));
}

Error groupingSizeLimitExceeded(size_t limit) {
  return groupingError("GROUPING_SIZE_LIMIT_EXCEEDED",
                       "Grouping sets can have at most {} different keys.", limit);
}

Error nondeterministicGroupingKey(const Expression& key) {
  return groupingError("_LEGACY_ERROR_TEMP_1005",
                       "A key of grouping sets must be deterministic, and \"{}\" is not.",
                       key.sql())
      .at(key.origin());
}

Error incomparablePivotColumn(const Expression& column) {
  return groupingError("INCOMPARABLE_PIVOT_COLUMN",
                       "PIVOT cannot compare the values of \"{}\", whose type is {}.", column.sql(),
                       column.dataType().sql())
      .at(column.origin());
}

Error nonLiteralPivotValue(const Expression& value) {
  return groupingError("NON_LITERAL_PIVOT_VALUES",
                       "The values of PIVOT are constants, and \"{}\" is not one.", value.sql())
      .at(value.origin());
}

Error pivotValueTypeMismatch(const Expression& value, const DataType& columnType) {
  return groupingError(
             "PIVOT_VALUE_DATA_TYPE_MISMATCH",
             "The value \"{}\" has type {}, which cannot be cast to the pivot column's {}.",
             value.sql(), value.dataType().sql(), columnType.sql())
      .at(value.origin());
}

Error pivotWithoutAggregate(const Expression& column) {
  return groupingError("_LEGACY_ERROR_TEMP_1006",
                       "PIVOT computes aggregates, and \"{}\" is in no aggregate call.",
                       column.sql())
      .at(column.origin());
}

Error unpivotRequiresAttributes(const Expression& value) {
  return groupingError("UNPIVOT_REQUIRES_ATTRIBUTES",
                       "UNPIVOT takes whole columns, and \"{}\" is not one.", value.sql())
      .at(value.origin());
}

Error unpivotValueSizeMismatch(size_t given, size_t expected) {
  return groupingError("UNPIVOT_VALUE_SIZE_MISMATCH",
                       "UNPIVOT names {} value columns, but one of its lists has {}.", expected,
                       given);
}

Error unpivotValueTypeMismatch(const Expressions& values) {
  std::vector<std::string> typed;
  for (const ExprPtr& value : values) {
    typed.push_back(fmt::format("{} {}", value->sql(), value->dataType().sql()));
  }
  return groupingError("UNPIVOT_VALUE_DATA_TYPE_MISMATCH",
                       "UNPIVOT puts these into one column, but no type holds them all: {}.",
                       fmt::join(typed, ", "));
}

}  // namespace cerium::errors
