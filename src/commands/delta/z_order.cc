#include "commands/delta/z_order.h"

#include <fmt/format.h>

#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/unresolved.h"
#include "catalyst/expressions/window_expressions.h"
#include "catalyst/plans/basic_operators.h"

namespace cerium::delta {
namespace {

ExprPtr function(std::string name, Expressions arguments) {
  return make<UnresolvedFunction>(NameParts{std::move(name)}, std::move(arguments));
}

ExprPtr integer(int value) { return literal(Value::ofInt(value)); }

/// Which of 2^bits equal ranges of its partition a key is in, from 0. Ranges serve any type, and
/// spread skewed values evenly.
ExprPtr rangeIdOf(const ExprPtr& key, const Expressions& partitionColumns, int bits) {
  const auto window =
      make<WindowSpecDefinition>(partitionColumns, SortOrders{make<SortOrder>(key)});
  return function(
      "-", {make<WindowExpression>(function("ntile", {integer(1 << bits)}), window), integer(1)});
}

}  // namespace

PlanPtr sortByZOrder(const PlanPtr& rows, const Expressions& partitionColumns,
                     const Expressions& keys) {
  const int bits = std::clamp(40 / static_cast<int>(keys.size()), 1, 10);
  Expressions withRanges = toExpressions(rows->output());
  Expressions ranges;
  for (const ExprPtr& key : keys) {
    const std::string name = fmt::format("__z_order_range_{}", ranges.size());
    withRanges.push_back(make<Alias>(rangeIdOf(key, partitionColumns, bits), name));
    ranges.push_back(make<UnresolvedAttribute>(NameParts{name}));
  }

  // Sorting by each bit in turn, the highest first, is sorting by the interleaved bits.
  SortOrders order;
  for (const ExprPtr& column : partitionColumns) order.push_back(make<SortOrder>(column));
  for (int bit = bits - 1; bit >= 0; --bit) {
    for (const ExprPtr& range : ranges) {
      order.push_back(make<SortOrder>(function("bit_get", {range, integer(bit)})));
    }
  }
  const PlanPtr sorted = make<Sort>(order, /*global=*/true, make<Project>(withRanges, rows));
  return make<Project>(toExpressions(rows->output()), sorted);
}

}  // namespace cerium::delta
