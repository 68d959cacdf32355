#include "catalyst/expressions/subquery.h"
#include "planner/operators/subquery.h"
#include "planner/preparation/preparation_rules.h"
#include "planner/spark_planner.h"

namespace cerium {

/// Gives each scalar subquery a physical plan of its own.
Rule planSubqueries(const SqlConf& conf) {
  return Rule::expressionsUp("PlanSubqueries", [&](const ScalarSubquery& subquery) -> Rewrite {
    require(!subquery.isCorrelated(), "A correlated subquery must be rewritten before planning");
    const SparkPlanPtr plan = prepareForExecution(createSparkPlan(subquery.plan, conf), conf);
    return make<ExecScalarSubquery>(make<SubqueryExec>(subquery.exprId, plan));
  });
}

}  // namespace cerium
