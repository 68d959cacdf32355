#include "catalyst/analysis/rules.h"
#include "catalyst/expressions/runtime_replaceable.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/repartition.h"

namespace cerium::analysis {
namespace {

bool isDeterministic(const ExprPtr& expression) { return expression->deterministic(); }

/// Computes the nondeterministic parts of `expressions` below `plan`, which then reads them.
Rewrite pullOut(const LogicalPlan& plan, const Expressions& expressions) {
  if (!plan.resolved() || std::ranges::all_of(expressions, isDeterministic)) return kNoChange;
  const PlanPtr& child = plan.children().front();
  Expressions columns = toExpressions(child->output());
  absl::flat_hash_map<ExprPtr, AttributePtr, TreeHash, TreeEquals> computed;
  for (const ExprPtr& expression : expressions) {
    expression->forEach([&](const Expression& part) {
      const bool isSource =
          !part.deterministic() && std::ranges::all_of(part.children(), isDeterministic);
      if (!isSource || computed.contains(ExprPtr(&part))) return;
      columns.push_back(make<Alias>(&part, "_nondeterministic"));
      computed.emplace(&part, toAttribute(*columns.back()));
    });
  }
  const PlanPtr reader = plan.transformExpressionsDown([&](const Expression& part) -> Rewrite {
    const auto column = computed.find(ExprPtr(&part));
    if (column == computed.end()) return kNoChange;
    return column->second;
  });
  return reader->withChild(make<Project>(std::move(columns), child));
}

/// The arguments that the definition of a function reads twice, as that of BETWEEN does its first.
Expressions argumentsReadTwice(const Expressions& expressions) {
  Expressions arguments;
  for (const ExprPtr& expression : expressions) {
    expression->forEach<RuntimeReplaceable>([&](const RuntimeReplaceable& call) {
      absl::flat_hash_set<size_t> read;
      call.definition->forEach<ArgumentRef>([&](const ArgumentRef& use) {
        if (!read.insert(use.index).second) arguments.push_back(call.arguments[use.index]);
      });
    });
  }
  return arguments;
}

/// As `pullOut`, for an operator that would pass the new columns on.
Rewrite pullOutAndDrop(const LogicalPlan& plan, const Expressions& expressions) {
  const Rewrite wider = pullOut(plan, expressions);
  if (!wider) return kNoChange;
  return make<Project>(toExpressions(plan.output()), &wider->to<LogicalPlan>());
}

}  // namespace

/// A sort or a grouping may evaluate its keys more than once for a row, so a key such as `rand()`
/// is computed beforehand. So is an argument that its function reads twice.
Rule pullOutNondeterministic() {
  return Rule::wholePlan("PullOutNondeterministic", [](const LogicalPlan& root) -> Rewrite {
    if (root.deterministic()) return kNoChange;
    return root.resolveOperatorsUp(
        [](const Aggregate& aggregate) {
          return pullOut(aggregate, aggregate.groupingExpressions);
        },
        [](const Project& project) {
          return pullOut(project, argumentsReadTwice(project.projectList));
        },
        [](const Filter& filter) {
          return pullOutAndDrop(filter, argumentsReadTwice({filter.condition}));
        },
        [](const Sort& sort) { return pullOutAndDrop(sort, sort.expressions()); },
        [](const RepartitionByExpression& repartition) {
          return pullOutAndDrop(repartition, repartition.expressions());
        });
  });
}

}  // namespace cerium::analysis
