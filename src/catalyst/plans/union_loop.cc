#include "catalyst/plans/union_loop.h"

#include <fmt/format.h>

namespace cerium {

std::string RecursionBounds::suffix() const {
  std::string text;
  if (limit) text += *limit == kAllRows ? ", limit all" : fmt::format(", limit {}", *limit);
  if (maxDepth) text += fmt::format(", maxDepth {}", *maxDepth);
  return text;
}

std::string UnionLoop::argString() const {
  return fmt::format("{}, {}{}", id, formatList(columns.value_or(Attributes{})), bounds.suffix());
}

std::string UnionLoopRef::argString() const {
  return fmt::format("{}, {}, false", loopId, formatList(columns));
}

PlanPtr withUnlimitedRecursion(const PlanPtr& plan) {
  return plan->transformUp([](const UnionLoop& loop) -> Rewrite {
    return loop.with([](UnionLoop& copy) { copy.bounds.limit = RecursionBounds::kAllRows; });
  });
}

}  // namespace cerium
