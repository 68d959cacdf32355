#include "planner/operators/hash_aggregate.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "planner/operators/basic_operators.h"

namespace cerium {

Attributes aggregatedColumns(const Expressions& groupingExpressions,
                             const std::vector<AggregateCall>& calls) {
  Attributes columns = toAttributes(groupingExpressions);
  for (const AggregateCall& call : calls) {
    columns.append_range(call.mode == AggregateMode::kFinal ? Attributes{call.result} : call.state);
  }
  return columns;
}

AttributeSet BaseAggregateExec::references() const {
  AttributeSet attributes = referencesOf(groupingExpressions);
  for (const AggregateCall& call : calls) {
    attributes.insertAll(call.mode == AggregateMode::kPartial ? call.expression->references()
                                                              : AttributeSet(call.state));
  }
  return attributes;
}

Partitioning BaseAggregateExec::outputPartitioning() const {
  return projectPartitioning(child->outputPartitioning(), resultExpressions);
}

std::vector<Distribution> BaseAggregateExec::requiredChildDistribution() const {
  if (!wholeGroups) return {Distribution{}};
  if (groupingExpressions.empty()) return {{Distribution::Kind::kAllTuples}};
  return {{Distribution::Kind::kClustered, groupingExpressions}};
}

std::string BaseAggregateExec::argString() const {
  constexpr std::array kPrefixes = {"partial_", "merge_", ""};
  std::vector<std::string> functions;
  for (const AggregateCall& call : calls) {
    functions.push_back(kPrefixes.at(std::to_underlying(call.mode)) + call.expression->toString());
  }
  return fmt::format("(keys={}, functions=[{}], output={})", formatList(groupingExpressions),
                     fmt::join(functions, ", "), formatList(output()));
}

std::vector<SortOrders> SortAggregateExec::requiredChildOrdering() const {
  SortOrders ordering;
  for (const ExprPtr& key : groupingExpressions) {
    const auto* alias = key->as<Alias>();
    ordering.push_back(make<SortOrder>(alias ? alias->child : key));
  }
  return {ordering};
}

}  // namespace cerium
