#include "catalyst/expressions/evaluator.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/optimizer/rules.h"
#include "catalyst/plans/basic_operators.h"

namespace cerium {
namespace {

PlanPtr withLiteralCount(const LogicalPlan& limit) {
  return limit.mapExpressions([](const ExprPtr& count) {
    return count->is<Literal>() ? count : literal(evaluateConstant(*count));
  });
}

}  // namespace

/// Qualifiers have done their work once all names are bound.
Rule eliminateSubqueryAliases() {
  return Rule::bottomUp("EliminateSubqueryAliases",
                        [](const SubqueryAlias& alias) -> Rewrite { return alias.child; });
}

/// The planner needs the counts of LIMIT and OFFSET as literals, even with ConstantFolding off.
Rule evaluateLimitCounts() {
  return Rule::bottomUp(
      "EvaluateLimitCounts",
      [](const GlobalLimit& limit) -> Rewrite { return withLiteralCount(limit); },
      [](const LocalLimit& limit) -> Rewrite { return withLiteralCount(limit); },
      [](const Offset& offset) -> Rewrite { return withLiteralCount(offset); });
}

}  // namespace cerium
