#include "catalyst/plans/pivot.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cerium {

std::string Pivot::argString() const {
  return fmt::format("{}, {}, {}", pivotColumn->toString(), formatList(pivotValues),
                     formatList(aggregates));
}

std::string Unpivot::argString() const {
  std::vector<std::string> lists;
  for (const Expressions& list : values) lists.push_back(formatList(list));
  return fmt::format("[{}], {}, [{}]", fmt::join(lists, ", "), variableColumnName,
                     fmt::join(valueColumnNames, ", "));
}

}  // namespace cerium
