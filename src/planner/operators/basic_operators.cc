#include "planner/operators/basic_operators.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "catalyst/plans/basic_operators.h"

namespace cerium {
namespace {

/// `expression` in terms of the columns that a select list makes. Null if it needs one that the
/// list drops.
ExprPtr restate(const ExprPtr& expression, const Expressions& projectList) {
  const AttributeSet output(toAttributes(projectList));
  if (expression->references().subsetOf(output)) return expression;
  const ExprPtr restated = expression->transformDown([&](const Expression& part) -> Rewrite {
    for (const ExprPtr& entry : projectList) {
      if (stripAlias(entry)->semanticEquals(part)) return toAttribute(*entry);
    }
    return kNoChange;
  });
  return restated->references().subsetOf(output) ? restated : nullptr;
}

}  // namespace

Partitioning projectPartitioning(Partitioning partitioning, const Expressions& projectList) {
  for (ExprPtr& key : partitioning.expressions) {
    key = restate(key, projectList);
    if (!key) return {};
  }
  return partitioning;
}

Partitioning ProjectExec::outputPartitioning() const {
  return projectPartitioning(child->outputPartitioning(), projectList);
}

SortOrders ProjectExec::outputOrdering() const {
  SortOrders ordering;
  for (const Ptr<SortOrder>& order : child->outputOrdering()) {
    const ExprPtr restated = restate(order, projectList);
    if (!restated) break;
    ordering.emplace_back(&restated->to<SortOrder>());
  }
  return ordering;
}

AttributeSet ExpandExec::references() const {
  AttributeSet attributes;
  for (const Expressions& projection : projections) attributes.insertAll(referencesOf(projection));
  return attributes;
}

std::string ExpandExec::argString() const {
  std::vector<std::string> lists;
  for (const Expressions& projection : projections) lists.push_back(formatList(projection));
  return fmt::format("[{}], {}", fmt::join(lists, ", "), formatList(columns));
}

std::optional<Attributes> UnionExec::computeOutput() const {
  std::vector<const Attributes*> outputs;
  for (const SparkPlanPtr& input : inputs) outputs.push_back(&input->output());
  return unionOutput(outputs);
}

std::vector<Distribution> SortExec::requiredChildDistribution() const {
  if (!global) return {Distribution{}};
  return {{Distribution::Kind::kOrdered, {sortOrder.begin(), sortOrder.end()}}};
}

std::string SortExec::argString() const {
  return fmt::format("{}, {}, 0", formatList(sortOrder), global);
}

}  // namespace cerium
