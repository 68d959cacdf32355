#include "planner/operators/generate.h"

#include <fmt/format.h>

#include "planner/operators/basic_operators.h"

namespace cerium {

Partitioning GenerateExec::outputPartitioning() const {
  return projectPartitioning(child->outputPartitioning(), toExpressions(requiredChildOutput));
}

std::optional<Attributes> GenerateExec::computeOutput() const {
  Attributes columns = requiredChildOutput;
  columns.append_range(generatorOutput);
  return columns;
}

std::string GenerateExec::argString() const {
  const std::string required =
      requiredChildOutput.empty() ? "" : formatList(requiredChildOutput) + ", ";
  return fmt::format("{}, {}{}, {}", generator->toString(), required, outer,
                     formatList(generatorOutput));
}

}  // namespace cerium
