#include "planner/spark_plan.h"

#include <absl/strings/strip.h>

namespace cerium {

std::string SparkPlan::simpleString() const {
  const std::string arguments = argString();
  // Spark sets no space before an argument list in parentheses.
  const bool needsSpace = !arguments.empty() && !hasParenthesizedArguments();
  return std::string(absl::StripSuffix(nodeName(), "Exec")) + (needsSpace ? " " : "") + arguments;
}

bool SparkPlan::isSortedBy(const SortOrders& required) const {
  const SortOrders ordering = outputOrdering();
  return std::ranges::mismatch(ordering, required, same).in2 == required.end();
}

void SparkPlan::deriveProperties() {
  collectChildren();
  deriveDeterminism();
  deriveOutput();
}

}  // namespace cerium
