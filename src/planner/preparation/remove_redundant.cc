#include "planner/preparation/remove_redundant.h"

#include "planner/operators/basic_operators.h"
#include "planner/operators/hash_aggregate.h"
#include "planner/operators/joins.h"
#include "planner/operators/limits.h"

namespace cerium {
namespace {

/// Whether the select list gives its input's columns as they are, in any order or in theirs.
bool givesItsInput(const ProjectExec& project, bool needsOrder) {
  const Attributes& input = project.child->output();
  const auto isSameColumn = [](const ExprPtr& entry, const AttributePtr& column) {
    const auto* own = entry->as<AttributeReference>();
    return own != nullptr && own->exprId == column->exprId && own->name == column->name &&
           own->mayBeNull == column->mayBeNull;
  };
  if (std::ranges::equal(project.projectList, input, isSameColumn)) return true;
  const auto isInput = [&](const ExprPtr& entry) {
    return std::ranges::any_of(input, std::bind_front(isSameColumn, entry));
  };
  return !needsOrder && project.projectList.size() == input.size() &&
         std::ranges::all_of(project.projectList, isInput) &&
         project.child->outputSet().subsetOf(project.outputSet());
}

/// `needsOrder` says whether something above takes the plan's columns by position.
SparkPlanPtr removeProjects(const SparkPlanPtr& plan, bool needsOrder) {
  if (!plan->mayContain<ProjectExec>()) return plan;
  const auto* project = plan->as<ProjectExec>();
  if (project != nullptr && givesItsInput(*project, needsOrder)) {
    return removeProjects(project->child, needsOrder);
  }
  const bool picksItsColumns =
      plan->is<ProjectExec, HashAggregateExec, ExpandExec, TakeOrderedAndProjectExec>();
  const bool passesColumnsOn = plan->is<FilterExec, SortExec, SampleExec, JoinExec>();
  const bool childNeedsOrder = passesColumnsOn ? needsOrder : !picksItsColumns;
  return plan->mapChildren(
      [&](const SparkPlanPtr& child) { return removeProjects(child, childNeedsOrder); });
}

}  // namespace

/// Removes a projection that gives its input as it is, or in an order that nothing depends on.
Rule removeRedundantProjects(const SqlConf& conf) {
  return Rule::wholePlan("RemoveRedundantProjects", [&](const SparkPlan& plan) -> Rewrite {
    if (!conf.get(conf::kRemoveRedundantProjects)) return kNoChange;
    return removeProjects(&plan, /*needsOrder=*/true);
  });
}

/// Removes a sort whose input is in its order already. For a global sort, EnsureRequirements has
/// seen to it that the partitions follow each other.
Rule removeRedundantSorts(const SqlConf& conf) {
  return Rule::bottomUp("RemoveRedundantSorts", [&](const SortExec& sort) -> Rewrite {
    const bool isRedundant =
        conf.get(conf::kRemoveRedundantSorts) && sort.child->isSortedBy(sort.sortOrder) &&
        sort.child->outputPartitioning().satisfies(sort.requiredChildDistribution().front());
    return isRedundant ? sort.child : kNoChange;
  });
}

}  // namespace cerium
