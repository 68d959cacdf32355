#include "catalyst/optimizer/negated_subqueries.h"

#include "catalyst/expressions/subquery.h"
#include "catalyst/optimizer/rules.h"

namespace cerium {

/// Brings a negation next to its IN subquery, as in `(a IN (...)) = false`. Only there does
/// RewritePredicateSubquery give it the rules of NOT IN for NULL, so an operator with such a
/// subquery is simplified even if the rules that do it are excluded.
Rule exposeNegatedSubqueries() {
  const std::array rules = {constantFolding(), simplifyBinaryComparison(), booleanSimplification()};
  return Rule::bottomUp("ExposeNegatedSubqueries", [rules](const LogicalPlan& plan) -> Rewrite {
    const auto hasIn = [](const ExprPtr& each) { return each->contains<InSubquery>(); };
    if (!plan.mayContain<InSubquery>() || std::ranges::none_of(plan.expressions(), hasIn)) {
      return kNoChange;
    }
    PlanPtr simplified = &plan;
    for (const Rule& rule : rules)
      simplified = &rule.applyToOperator(*simplified)->to<LogicalPlan>();
    return simplified;
  });
}

}  // namespace cerium
