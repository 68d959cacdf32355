#include "catalyst/expressions/runtime_filters.h"
#include "catalyst/plans/v2_relations.h"
#include "planner/operators/scans.h"
#include "planner/strategies/scan_operation.h"

namespace cerium {
namespace {

/// A table takes any filter.
bool scanCanApply(const Expression& /*conjunct*/, const DataSourceV2ScanRelation& /*relation*/) {
  return true;
}

SparkPlanPtr planScan(const DataSourceV2ScanRelation& relation, const ScanShape& shape) {
  Expressions dataFilters;
  Expressions runtimeFilters;
  for (const ExprPtr& filter : shape.filters) {
    (filter->is<DynamicPruningSubquery>() ? runtimeFilters : dataFilters).push_back(filter);
  }
  return make<BatchScanExec>(relation.table, shape.columns, shape.names, shape.numOutputColumns,
                             dataFilters, runtimeFilters);
}

}  // namespace

Strategy dataSourceV2Strategy() {
  return scanStrategy<DataSourceV2ScanRelation>("DataSourceV2Strategy", scanCanApply, planScan);
}

}  // namespace cerium
