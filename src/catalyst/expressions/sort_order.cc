#include "catalyst/expressions/sort_order.h"

#include <fmt/format.h>

#include "catalyst/expressions/type_checks.h"

namespace cerium {

std::optional<TypeMismatch> SortOrder::checkInputDataTypes() const {
  return checkOrderable("sortorder", child->dataType());
}

std::string SortOrder::format(Notation notation) const {
  return fmt::format("{} {} NULLS {}", child->format(notation),
                     direction == SortDirection::kAscending ? "ASC" : "DESC",
                     nullOrdering == NullOrdering::kNullsFirst ? "FIRST" : "LAST");
}

}  // namespace cerium
