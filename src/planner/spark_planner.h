#pragma once

#include "base/sql_conf.h"
#include "catalyst/plans/logical_plan.h"
#include "catalyst/rules/query_planning_tracker.h"
#include "planner/spark_plan.h"

namespace cerium {

/// Chooses a physical operator for each logical one.
SparkPlanPtr createSparkPlan(const PlanPtr& optimizedPlan, const SqlConf& conf);

/// Plans the subqueries, and adds the exchanges and sorts that the operators need.
SparkPlanPtr prepareForExecution(const SparkPlanPtr& sparkPlan, const SqlConf& conf,
                                 QueryPlanningTracker* tracker = nullptr);

}  // namespace cerium
