#pragma once

// What the logical and the physical Expand have in common.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "catalyst/plans/query_plan.h"

namespace cerium {

/// The columns that any projection reads. Those of the output are not among them.
inline AttributeSet expandReferences(const std::vector<Expressions>& projections) {
  AttributeSet attributes;
  for (const Expressions& projection : projections) attributes.insertAll(referencesOf(projection));
  return attributes;
}

/// `[[a#1, 0], [null, 1]], [a#2, gid#3]`
inline std::string expandArgString(const std::vector<Expressions>& projections,
                                   const Attributes& columns) {
  std::vector<std::string> lists;
  for (const Expressions& projection : projections) lists.push_back(formatList(projection));
  return fmt::format("[{}], {}", fmt::join(lists, ", "), formatList(columns));
}

}  // namespace cerium
