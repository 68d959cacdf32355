#pragma once

#include "base/sql_conf.h"
#include "catalyst/catalog/session_catalog.h"
#include "catalyst/rules/rule_executor.h"

namespace cerium {

/// Binds names and inserts casts. The catalog and the settings must outlive it.
class Analyzer {
 public:
  Analyzer(const SessionCatalog& catalog, const SqlConf& conf);

  /// Resolves the plan, or raises the first thing that CheckAnalysis finds wrong with it.
  PlanPtr executeAndCheck(const PlanPtr& plan, QueryPlanningTracker* tracker = nullptr) const;

 private:
  const SessionCatalog& catalog_;
  const SqlConf& conf_;
};

}  // namespace cerium
