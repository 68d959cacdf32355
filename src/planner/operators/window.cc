#include "planner/operators/window.h"

namespace cerium {

std::vector<Distribution> WindowExec::requiredChildDistribution() const {
  if (partitionSpec.empty()) return {{Distribution::Kind::kAllTuples}};
  return {{Distribution::Kind::kClustered, partitionSpec}};
}

std::vector<SortOrders> WindowExec::requiredChildOrdering() const {
  SortOrders ordering;
  for (const ExprPtr& key : partitionSpec) ordering.push_back(make<SortOrder>(key));
  ordering.append_range(orderSpec);
  return {ordering};
}

std::optional<Attributes> WindowExec::computeOutput() const {
  return windowOutput(*child, windowExpressions);
}

std::string WindowExec::argString() const {
  return formatWindow(windowExpressions, partitionSpec, orderSpec);
}

std::string WindowGroupLimitExec::argString() const {
  return formatGroupLimit(partitionSpec, orderSpec, *rankLikeFunction, limit) + ", Partial";
}

}  // namespace cerium
