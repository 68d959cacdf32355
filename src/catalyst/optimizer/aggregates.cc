#include "catalyst/expressions/function_call.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/optimizer/aggregate_helper.h"
#include "catalyst/optimizer/expression_set.h"
#include "catalyst/optimizer/rules.h"
#include "catalyst/plans/basic_operators.h"

namespace cerium {
namespace {

PlanPtr withGrouping(const Aggregate& aggregate, Expressions grouping) {
  return aggregate.with([&](Aggregate& copy) { copy.groupingExpressions = std::move(grouping); });
}

/// Replaces each of `computed` by its column, except in the arguments of aggregate calls.
ExprPtr useGroupingColumns(const ExprPtr& expression, const ExpressionSet& computed,
                           const Attributes& columns) {
  if (expression->is<AggregateExpression>() || expression->foldable()) return expression;
  if (!expression->is<Alias>()) {
    if (const std::optional<size_t> position = computed.find(expression)) return columns[*position];
  }
  return expression->mapChildren(
      [&](const ExprPtr& child) { return useGroupingColumns(child, computed, columns); });
}

}  // namespace

/// `SELECT DISTINCT a, b` is `SELECT a, b GROUP BY a, b`.
Rule replaceDistinctWithAggregate() {
  return Rule::bottomUp("ReplaceDistinctWithAggregate", [](const Distinct& distinct) -> Rewrite {
    const Expressions columns = toExpressions(distinct.output());
    // Without a key, an empty input would still give a row.
    const Expressions keys = columns.empty() ? Expressions{literal(Value::ofInt(0))} : columns;
    return make<Aggregate>(keys, columns, distinct.child);
  });
}

/// `max(DISTINCT a)` is `max(a)`.
Rule eliminateDistinct() {
  return Rule::expressionsUp("EliminateDistinct", [](const AggregateExpression& call) -> Rewrite {
    if (!call.isDistinct || !ignoresDuplicates(*call.function)) return kNoChange;
    return call.with([](AggregateExpression& copy) { copy.isDistinct = false; });
  });
}

/// A constant key tells no rows apart. One stays if there is no other key, because an aggregate
/// without keys gives a row for an empty input.
Rule removeLiteralFromGroupExpressions() {
  return Rule::bottomUp(
      "RemoveLiteralFromGroupExpressions", [](const Aggregate& aggregate) -> Rewrite {
        Expressions keys = aggregate.groupingExpressions;
        if (std::erase_if(keys, [](const ExprPtr& key) { return key->foldable(); }) == 0) {
          return kNoChange;
        }
        if (keys.empty()) keys.push_back(literal(Value::ofInt(0)));
        return withGrouping(aggregate, std::move(keys));
      });
}

Rule removeRepetitionFromGroupExpressions() {
  return Rule::bottomUp("RemoveRepetitionFromGroupExpressions",
                        [](const Aggregate& aggregate) -> Rewrite {
                          const ExpressionSet keys(aggregate.groupingExpressions);
                          return withGrouping(aggregate, keys.toVector());
                        });
}

/// Makes every grouping key a column. Otherwise a rule could simplify the select list until the key
/// is no longer found in it.
///
///     Aggregate [a > b], [NOT (a > b)]        Aggregate [key], [NOT key]
///     +- t                              =>    +- Project [a, b, (a > b) AS key]
///                                                +- t
Rule pullOutGroupingExpressions() {
  return Rule::bottomUp("PullOutGroupingExpressions", [](const Aggregate& aggregate) -> Rewrite {
    ExpressionSet computed;
    Attributes columns;
    Expressions inputs = toExpressions(aggregate.child->output());
    Expressions keys;
    for (const ExprPtr& grouping : aggregate.groupingExpressions) {
      const ExprPtr key = stripAlias(grouping);
      if (key->is<AttributeReference>()) {
        keys.push_back(key);
      } else if (computed.insert(key)) {
        inputs.emplace_back(make<Alias>(key, "_groupingexpression"));
        keys.emplace_back(columns.emplace_back(toAttribute(*inputs.back())));
      }
    }
    if (columns.empty()) return withGrouping(aggregate, std::move(keys));
    Expressions results;
    for (const ExprPtr& entry : aggregate.aggregateExpressions) {
      results.push_back(useGroupingColumns(entry, computed, columns));
    }
    return make<Aggregate>(keys, results, make<Project>(inputs, aggregate.child));
  });
}

}  // namespace cerium
