#include "catalyst/plans/window.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cerium {
namespace {

/// A list that is empty is left out.
std::vector<std::string> formatWindowKeys(const Expressions& partitionSpec,
                                          const SortOrders& orderSpec) {
  std::vector<std::string> lists;
  if (!partitionSpec.empty()) lists.push_back(formatList(partitionSpec));
  if (!orderSpec.empty()) lists.push_back(formatList(orderSpec));
  return lists;
}

}  // namespace

std::string WithWindowDefinition::argString() const {
  std::vector<std::string> entries;
  for (const auto& [name, spec] : windowDefinitions) {
    entries.push_back(fmt::format("{}={}", name, spec->toString()));
  }
  return fmt::format("[{}]", fmt::join(entries, ", "));
}

std::optional<Attributes> Window::computeOutput() const {
  return windowOutput(*child, windowExpressions);
}

std::string Window::argString() const {
  return formatWindow(windowExpressions, partitionSpec, orderSpec);
}

std::string WindowGroupLimit::argString() const {
  return formatGroupLimit(partitionSpec, orderSpec, *rankLikeFunction, limit);
}

const WindowExpression& windowOf(const Expression& named) {
  return named.to<Alias>().child->to<WindowExpression>();
}

Attributes windowOutput(const QueryPlan& child, const Expressions& windowExpressions) {
  Attributes output = child.output();
  for (const ExprPtr& named : windowExpressions) output.push_back(toAttribute(*named));
  return output;
}

std::string formatWindow(const Expressions& windowExpressions, const Expressions& partitionSpec,
                         const SortOrders& orderSpec) {
  std::vector<std::string> parts = formatWindowKeys(partitionSpec, orderSpec);
  parts.insert(parts.begin(), formatList(windowExpressions));
  return fmt::to_string(fmt::join(parts, ", "));
}

std::string formatGroupLimit(const Expressions& partitionSpec, const SortOrders& orderSpec,
                             const WindowFunction& function, int limit) {
  return fmt::format("{}, {}, {}", fmt::join(formatWindowKeys(partitionSpec, orderSpec), ", "),
                     function.toString(), limit);
}

}  // namespace cerium
