#include "commands/v2/write_steps.h"

#include "catalyst/analysis/analyzer.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/predicates.h"
#include "catalyst/optimizer/alias_helper.h"
#include "catalyst/optimizer/optimizer.h"
#include "catalyst/optimizer/replace_expressions.h"
#include "catalyst/plans/any_operator.h"
#include "catalyst/plans/v2_relations.h"
#include "commands/cached_queries.h"

namespace cerium::v2 {

bool readsTable(const LogicalPlan& plan, const Table& table) {
  return anyOperatorOf(plan, [&](const LogicalPlan& each) {
    const auto* relation = each.as<DataSourceV2Relation>();
    return relation != nullptr && relation->table->hasSameSource(table);
  });
}

PlanPtr withTimeFixed(const DataWritingCommand& command, CommandContext& context) {
  // A cached query has its own time, and would not be found with another.
  const PlanPtr plan = command.mapChildren([&](const PlanPtr& child) {
    return child == command.query ? context.cachedQueries().useCachedData(child) : child;
  });
  return specialDatetimeValues().apply(computeCurrentTime().apply(plan));
}

Expressions writeFiltersOf(const PlanPtr& rows, const SqlConf& conf) {
  Expressions filters;
  PlanPtr plan = Optimizer(conf).execute(rows);
  for (; !plan->isLeaf(); plan = plan->children().front()) {
    if (const auto* filter = plan->as<Filter>()) {
      filters.insert_range(filters.begin(), splitConjunctivePredicates(filter->condition));
    } else {
      filters = substitute(filters, aliasesOf(plan->to<Project>().projectList));
    }
  }
  // Only a condition that no row meets takes the table out of the plan.
  return plan->is<SourceRelation>() ? filters : Expressions{booleanLiteral(false)};
}

void analyzeAndRun(const PlanPtr& command, CommandContext& context) {
  runCommand(Analyzer(context.catalog(), context.conf()).executeAndCheck(command)->to<Command>(),
             context);
}

}  // namespace cerium::v2
