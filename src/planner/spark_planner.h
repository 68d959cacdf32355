#pragma once

#include "base/sql_conf.h"
#include "catalyst/plans/logical_plan.h"
#include "catalyst/rules/query_planning_tracker.h"
#include "planner/spark_plan.h"

namespace cerium {

/// Chooses a physical operator for each logical one.
SparkPlanPtr createSparkPlan(const PlanPtr& optimizedPlan, const SqlConf& conf);

/// Plans the subqueries, adds the exchanges and sorts that the operators need, and has what is
/// repeated computed once.
SparkPlanPtr prepareForExecution(const SparkPlanPtr& sparkPlan, const SqlConf& conf,
                                 QueryPlanningTracker* tracker = nullptr);

/// The same for the plan of a subquery, but without reuse, which needs the whole query.
SparkPlanPtr prepareSubquery(const SparkPlanPtr& sparkPlan, const SqlConf& conf);

}  // namespace cerium
