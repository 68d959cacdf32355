#include "catalyst/plans/repartition.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "types/number_text.h"

namespace cerium {
namespace {

std::string formatPartitionArguments(const Expressions& keys, std::optional<int> numPartitions) {
  std::vector<std::string> arguments;
  if (!keys.empty()) arguments.push_back(formatList(keys));
  if (numPartitions) arguments.push_back(std::to_string(*numPartitions));
  return fmt::format("{}", fmt::join(arguments, ", "));
}

}  // namespace

std::string Repartition::argString() const { return fmt::format("{}, {}", numPartitions, shuffle); }

std::string RepartitionByExpression::argString() const {
  return formatPartitionArguments(partitionExpressions, optNumPartitions);
}

std::string RebalancePartitions::argString() const {
  return formatPartitionArguments(partitionExpressions, optNumPartitions);
}

std::string Sample::argString() const {
  return fmt::format("{}, {}, {}, {}", formatDouble(lowerBound), formatDouble(upperBound),
                     withReplacement, seed);
}

}  // namespace cerium
