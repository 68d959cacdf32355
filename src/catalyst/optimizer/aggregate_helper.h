#pragma once

#include "catalyst/expressions/function_call.h"
#include "catalyst/optimizer/alias_helper.h"

namespace cerium {

/// An aggregate's select list in two steps.
struct SplitSelectList {
  /// Each different aggregate call once, under an alias.
  Expressions calls;
  /// The select list, over the columns of those aliases and the grouping columns.
  Expressions results;
};

SplitSelectList splitSelectList(const Expressions& aggregateExpressions);

/// The call under an alias of `SplitSelectList::calls`.
inline const AggregateExpression& callOf(const ExprPtr& alias) {
  return alias->to<Alias>().child->to<AggregateExpression>();
}

/// The aggregate calls of a select list, in order.
std::vector<Ptr<AggregateExpression>> aggregateCallsOf(const Aggregate& aggregate);

/// Whether a second row with the same arguments leaves the result as it is.
bool ignoresDuplicates(const AggregateFunction& function);

/// A call of a built-in aggregate function.
ExprPtr aggregateCall(std::string_view name, Expressions arguments, ExprPtr filter = nullptr);

/// The result of `call`, from a value that is NULL where the call saw no rows.
ExprPtr orResultOfNoRows(ExprPtr value, const AggregateExpression& call);

/// The results of `calls`, from their columns after an outer join has padded those with NULL.
Substitution paddedResultsOf(const Expressions& calls);

}  // namespace cerium
