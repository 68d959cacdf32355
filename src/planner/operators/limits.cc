#include "planner/operators/limits.h"

#include <fmt/format.h>

namespace cerium {

std::string LimitExec::argString() const {
  if (window.offset == 0 && is<CollectLimitExec>())
    return std::to_string(window.limit.value_or(-1));
  return fmt::format("{}, {}", window.limit.value_or(-1), window.offset);
}

std::string TakeOrderedAndProjectExec::argString() const {
  return fmt::format("(limit={}{}, orderBy={}, output={})", window.limit.value_or(-1),
                     window.offset > 0 ? fmt::format(", offset={}", window.offset) : "",
                     formatList(sortOrder), formatList(output()));
}

}  // namespace cerium
