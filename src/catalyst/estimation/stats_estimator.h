#pragma once

#include <absl/container/node_hash_map.h>

#include "catalyst/plans/logical_plan.h"
#include "catalyst/plans/statistics.h"

namespace cerium {

/// Estimates the results of operators, and remembers each estimate. It never raises.
class StatsEstimator {
 public:
  /// The result lives as long as this does.
  const Statistics& estimate(const PlanPtr& plan);

 private:
  struct Entry {
    PlanPtr plan;
    Statistics statistics;
  };

  Statistics compute(const LogicalPlan& plan);

  absl::node_hash_map<const LogicalPlan*, Entry> entries_;
};

}  // namespace cerium
