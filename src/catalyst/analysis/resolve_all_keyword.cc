// ALL in GROUP BY and ORDER BY. It is no reserved word, so a column or an alias of that name comes
// first, and only a column of an enclosing query does not.

#include "catalyst/analysis/name_errors.h"
#include "catalyst/analysis/rules.h"
#include "catalyst/expressions/function_call.h"
#include "catalyst/expressions/unresolved.h"
#include "catalyst/plans/basic_operators.h"

namespace cerium::analysis {
namespace {

bool isKeywordAll(const Expression& key) {
  const auto* name = key.as<UnresolvedAttribute>();
  return name && name->nameParts.size() == 1 && NameResolver{}(name->nameParts[0], "all");
}

bool readsColumnOutsideAggregates(const ExprPtr& expression) {
  if (expression->is<AggregateExpression>()) return false;
  return expression->is<AttributeReference>() ||
         std::ranges::any_of(expression->children(), readsColumnOutsideAggregates);
}

}  // namespace

/// Groups by each entry of the select list that has no aggregate call.
Rule resolveGroupByAll() {
  return Rule::bottomUp("ResolveGroupByAll", [](const Aggregate& aggregate) -> Rewrite {
    const Expressions& written = aggregate.groupingExpressions;
    const Expressions& list = aggregate.aggregateExpressions;
    if (written.size() != 1 || !isKeywordAll(*written[0]) || !allResolved(list)) return kNoChange;
    Expressions keys;
    for (const ExprPtr& entry : list) {
      if (!entry->contains<AggregateExpression>()) keys.push_back(stripAlias(entry));
    }
    if (keys.empty() && std::ranges::any_of(list, readsColumnOutsideAggregates)) {
      throw errors::unresolvedAllInGroupBy().at(written[0]->origin());
    }
    return aggregate.with([&](Aggregate& copy) { copy.groupingExpressions = std::move(keys); });
  });
}

/// Sorts by each column from left to right, all in the direction that ALL has.
Rule resolveOrderByAll() {
  return Rule::bottomUp("ResolveOrderByAll", [](const Sort& sort) -> Rewrite {
    if (sort.order.size() != 1 || !isKeywordAll(*sort.order[0]->child) || !sort.child->resolved()) {
      return kNoChange;
    }
    SortOrders order;
    for (const AttributePtr& column : sort.child->output()) {
      order.push_back(sort.order[0]->with([&](SortOrder& copy) { copy.child = column; }));
    }
    if (order.empty()) return sort.child;
    return sort.with([&](Sort& copy) { copy.order = std::move(order); });
  });
}

}  // namespace cerium::analysis
