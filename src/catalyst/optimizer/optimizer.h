#pragma once

#include "base/sql_conf.h"
#include "catalyst/rules/rule_executor.h"

namespace cerium {

/// Rewrites an analyzed plan into a cheaper one with the same result. The settings must outlive it.
class Optimizer {
 public:
  explicit Optimizer(const SqlConf& conf);

  PlanPtr execute(const PlanPtr& plan, QueryPlanningTracker* tracker = nullptr) const;

  /// The names of the rules that a query can do without, in the order in which they first run.
  std::vector<std::string> excludableRules() const;

 private:
  const SqlConf& conf_;
};

}  // namespace cerium
