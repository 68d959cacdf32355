#include "catalyst/optimizer/aggregate_helper.h"

#include "catalyst/expressions/conditional_expressions.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/optimizer/expression_set.h"
#include "functions/function_registry.h"

namespace cerium {

SplitSelectList splitSelectList(const Expressions& aggregateExpressions) {
  SplitSelectList split;
  ExpressionSet seen;
  for (const ExprPtr& entry : aggregateExpressions) {
    split.results.push_back(entry->transformDown([&](const AggregateExpression& call) -> Rewrite {
      const size_t position = seen.findOrInsert(&call);
      if (position == split.calls.size()) split.calls.emplace_back(make<Alias>(&call, call.sql()));
      return toAttribute(*split.calls[position]);
    }));
  }
  return split;
}

std::vector<Ptr<AggregateExpression>> aggregateCallsOf(const Aggregate& aggregate) {
  std::vector<Ptr<AggregateExpression>> calls;
  for (const ExprPtr& entry : aggregate.aggregateExpressions) {
    entry->forEach<AggregateExpression>(
        [&](const AggregateExpression& call) { calls.emplace_back(&call); });
  }
  return calls;
}

ExprPtr aggregateCall(std::string_view name, Expressions arguments, ExprPtr filter) {
  const AggregateFunctionPtr function = builtinAggregate(name);
  for (Value& value : function->defaultArguments(arguments.size())) {
    arguments.push_back(literal(std::move(value)));
  }
  return make<AggregateExpression>(function, std::move(arguments), EvalContext{},
                                   /*isDistinct=*/false, std::move(filter));
}

ExprPtr orResultOfNoRows(ExprPtr value, const AggregateExpression& call) {
  Value empty = call.function->resultOfNoRows(call.callSite());
  if (empty.isNull()) return value;
  require(!call.nullable(), "An aggregate that has a value over no rows is never NULL");
  return make<Coalesce>(Expressions{std::move(value), literal(std::move(empty))});
}

Substitution paddedResultsOf(const Expressions& calls) {
  Substitution results;
  for (const ExprPtr& alias : calls) {
    const AttributePtr column = toAttribute(*alias)->withNullability(true);
    results.emplace(column->exprId, orResultOfNoRows(column, callOf(alias)));
  }
  return results;
}

bool ignoresDuplicates(const AggregateFunction& function) {
  constexpr std::array<std::string_view, 7> kNames = {"min",     "max",    "bool_and",   "bool_or",
                                                      "bit_and", "bit_or", "collect_set"};
  return std::ranges::contains(kNames, function.name());
}

}  // namespace cerium
