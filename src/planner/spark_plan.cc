#include "planner/spark_plan.h"

#include <absl/strings/strip.h>

namespace cerium {

std::string SparkPlan::simpleString() const {
  const std::string arguments = argString();
  // Spark sets no space before an argument list in parentheses.
  const bool needsSpace = !arguments.empty() && !hasParenthesizedArguments();
  return std::string(absl::StripSuffix(nodeName(), "Exec")) + (needsSpace ? " " : "") + arguments;
}

void SparkPlan::deriveProperties() {
  collectChildren();
  deriveDeterminism();
  deriveOutput();
}

}  // namespace cerium
