#include "execution/pipeline/query_context.h"

#include <absl/strings/strip.h>

#include "catalyst/expressions/literal.h"
#include "planner/operators/subquery.h"

namespace cerium {

MemoryTrackerPtr QueryContext::newTracker(const SparkPlan& plan) const {
  return std::make_shared<MemoryTracker>(std::string(absl::StripSuffix(plan.nodeName(), "Exec")),
                                         memory_);
}

ExprPtr QueryContext::bindSubqueries(const ExprPtr& expression) const {
  return expression->transformUp([&](const ExecScalarSubquery& subquery) -> Rewrite {
    return literal(subqueryValues_.at(subquery.plan));
  });
}

Expressions QueryContext::bindSubqueries(Expressions expressions) const {
  for (ExprPtr& expression : expressions) expression = bindSubqueries(expression);
  return expressions;
}

}  // namespace cerium
