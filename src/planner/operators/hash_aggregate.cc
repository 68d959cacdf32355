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

AttributeSet HashAggregateExec::references() const {
  AttributeSet attributes = referencesOf(groupingExpressions);
  for (const AggregateCall& call : calls) {
    attributes.insertAll(call.mode == AggregateMode::kPartial ? call.expression->references()
                                                              : AttributeSet(call.state));
  }
  return attributes;
}

Partitioning HashAggregateExec::outputPartitioning() const {
  return projectPartitioning(child->outputPartitioning(), resultExpressions);
}

std::vector<Distribution> HashAggregateExec::requiredChildDistribution() const {
  if (!wholeGroups) return {Distribution{}};
  if (groupingExpressions.empty()) return {{Distribution::Kind::kAllTuples}};
  return {{Distribution::Kind::kClustered, groupingExpressions}};
}

std::string HashAggregateExec::argString() const {
  constexpr std::array kPrefixes = {"partial_", "merge_", ""};
  std::vector<std::string> functions;
  for (const AggregateCall& call : calls) {
    functions.push_back(kPrefixes.at(std::to_underlying(call.mode)) + call.expression->toString());
  }
  return fmt::format("(keys={}, functions=[{}], output={})", formatList(groupingExpressions),
                     fmt::join(functions, ", "), formatList(output()));
}

}  // namespace cerium
