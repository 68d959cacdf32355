#include "catalyst/plans/generate.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "catalyst/expressions/generator.h"

namespace cerium {

Attributes Generate::requiredChildOutput() const {
  const AttributeSet unrequired(unrequiredChildOutput);
  Attributes columns = child->output();
  std::erase_if(columns, [&](const AttributePtr& column) { return unrequired.contains(column); });
  return columns;
}

bool Generate::isBound() const {
  const auto* bound = generator->as<Generator>();
  return bound != nullptr && qualifier.empty() && outputNames.empty() &&
         bound->elementSchema().size() == generatorOutput.size();
}

std::optional<Attributes> Generate::computeOutput() const {
  Attributes columns = requiredChildOutput();
  columns.insert(columns.end(), generatorOutput.begin(), generatorOutput.end());
  return columns;
}

std::string Generate::argString() const {
  std::vector<std::string> parts{generator->toString()};
  std::vector<size_t> unrequired;
  for (const AttributePtr& column : unrequiredChildOutput) {
    if (const auto index = ordinalOf(column->exprId, child->output())) unrequired.push_back(*index);
  }
  if (!unrequired.empty()) parts.push_back(fmt::format("[{}]", fmt::join(unrequired, ", ")));
  parts.push_back(fmt::to_string(outer));
  const NameParts& table = generatorOutput.empty() ? qualifier : generatorOutput[0]->qualifier;
  if (!table.empty()) parts.push_back(quoteNameParts(table));
  if (!outputNames.empty()) parts.push_back(fmt::format("['{}]", fmt::join(outputNames, ", '")));
  if (!generatorOutput.empty()) parts.push_back(formatList(generatorOutput));
  return fmt::to_string(fmt::join(parts, ", "));
}

}  // namespace cerium
