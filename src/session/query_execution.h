#pragma once

#include <memory>
#include <string>

#include "catalyst/plans/commands.h"
#include "catalyst/rules/query_planning_tracker.h"
#include "execution/batch_stream.h"
#include "planner/spark_plan.h"

namespace cerium {

/// The stages of one query. Each is computed on first use, on a large stack.
class QueryExecution {
 public:
  const PlanPtr& logical() const;
  const PlanPtr& analyzed();
  const PlanPtr& optimizedPlan();
  const SparkPlanPtr& sparkPlan();
  const SparkPlanPtr& executedPlan();

  /// Runs the query, again at each call. For a command, gives the rows that its one run gave.
  std::unique_ptr<BatchStream> execute();

  bool isCommand();
  Schema schema();
  std::string explainString(ExplainMode mode);
  /// The settings as they were when the query was made.
  const SqlConf& conf() const;
  const QueryPlanningTracker& tracker() const;
};

}  // namespace cerium
