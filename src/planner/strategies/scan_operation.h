#pragma once

// A Project over a Filter over a relation, of which either of the first two may be missing.

#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/relations.h"
#include "planner/strategies/strategy.h"

namespace cerium {

/// What a scan is to read: see DataSourceScanExec.
struct ScanShape {
  Attributes columns;
  std::vector<std::string> names;
  size_t numOutputColumns = 0;
  Expressions filters;
};

/// The scan, under what it cannot do itself. It gets the deterministic conjuncts up to the first
/// that fails `canApply`.
SparkPlanPtr planScanOperation(const Expressions& projectList, const ExprPtr& condition,
                               const SourceRelation& table,
                               absl::FunctionRef<bool(const Expression&)> canApply,
                               absl::FunctionRef<SparkPlanPtr(ScanShape)> newScan);

/// `canApply` takes a conjunct and the relation, and `newScan` the relation and a shape.
template <class Relation>
Strategy scanStrategy(const char* name, auto canApply, auto newScan) {
  const auto plan = [=](const Expressions& projectList, const ExprPtr& condition,
                        const Relation& table) {
    return planScanOperation(
        projectList, condition, table,
        [&](const Expression& each) { return canApply(each, table); },
        [&](ScanShape shape) { return newScan(table, std::move(shape)); });
  };
  return Strategy(
      name,
      [=](const Project& project, const Filter& filter, const Relation& table) -> Rewrite {
        return plan(project.projectList, filter.condition, table);
      },
      [=](const Project& project, const Relation& table) -> Rewrite {
        return plan(project.projectList, nullptr, table);
      },
      [=](const Filter& filter, const Relation& table) -> Rewrite {
        return plan(toExpressions(table.columns), filter.condition, table);
      },
      [=](const Relation& table) -> Rewrite {
        return plan(toExpressions(table.columns), nullptr, table);
      });
}

Strategy dataSourceV2Strategy();

}  // namespace cerium
