#include "planner/strategies/scan_operation.h"

#include "catalyst/expressions/predicates.h"
#include "planner/operators/basic_operators.h"

namespace cerium {
namespace {

bool isJustColumns(const Expressions& projectList, const Attributes& columns) {
  return std::ranges::equal(projectList, columns, [](const ExprPtr& entry, const AttributePtr& c) {
    const auto* attribute = entry->as<AttributeReference>();
    return attribute != nullptr && attribute->exprId == c->exprId;
  });
}

}  // namespace

SparkPlanPtr planScanOperation(const Expressions& projectList, const ExprPtr& condition,
                               const SourceRelation& table,
                               absl::FunctionRef<bool(const Expression&)> canApply,
                               absl::FunctionRef<SparkPlanPtr(ScanShape)> newScan) {
  const Expressions conjuncts = splitConjunctivePredicates(condition);
  // A nondeterministic conjunct must see each row that passed those before it, exactly once.
  const auto split = std::ranges::find_if_not(conjuncts, [&](const ExprPtr& conjunct) {
    return conjunct->deterministic() && canApply(*conjunct);
  });
  const Expressions inScan(conjuncts.begin(), split);
  const Expressions afterScan(split, conjuncts.end());

  // The table's own attributes have its spelling of each name.
  const AttributeSet needed = referencesOf(projectList) + referencesOf(afterScan);
  const Attributes output = needed.filter(table.columns);
  ScanShape shape{.columns = output, .numOutputColumns = output.size()};
  shape.columns.append_range((referencesOf(inScan) - needed).filter(table.columns));
  AttributeMap<AttributePtr> byId;
  for (const AttributePtr& column : shape.columns) {
    byId[column->exprId] = column;
    shape.names.push_back(column->name);
  }
  for (const ExprPtr& filter : inScan) {
    shape.filters.push_back(filter->transformUp(
        [&](const AttributeReference& column) -> Rewrite { return byId.at(column.exprId); }));
  }

  SparkPlanPtr plan = newScan(std::move(shape));
  if (!afterScan.empty()) plan = make<FilterExec>(conjunction(afterScan), plan);
  return isJustColumns(projectList, output) ? plan : make<ProjectExec>(projectList, plan);
}

}  // namespace cerium
