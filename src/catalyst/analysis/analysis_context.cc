#include "catalyst/analysis/analysis_context.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>

#include "catalyst/expressions/cast.h"
#include "catalyst/plans/basic_operators.h"

namespace cerium {

bool NameResolver::operator()(std::string_view left, std::string_view right) const {
  return caseSensitive ? left == right : absl::EqualsIgnoreCase(left, right);
}

std::string NameResolver::keyOf(std::string_view name) const {
  return caseSensitive ? std::string(name) : absl::AsciiStrToLower(name);
}

ExprPtr AnalysisContext::cast(const ExprPtr& expression, const DataType& type) const {
  return castIfNeeded(expression, type, evalContext);
}

PlanPtr AnalysisContext::cast(const PlanPtr& plan, std::span<const DataType> types) const {
  Expressions columns = toExpressions(plan->output());
  bool changed = false;
  for (size_t i = 0; i < columns.size(); ++i) {
    if (columns[i]->dataType().sameType(types[i])) continue;
    columns[i] = make<Alias>(cast(columns[i], types[i]), plan->output()[i]->name);
    changed = true;
  }
  return changed ? make<Project>(std::move(columns), plan) : plan;
}

}  // namespace cerium
