#include "catalyst/plans/unresolved.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cerium {

std::string UnresolvedRelation::argString() const {
  return fmt::format("[{}], [], false", fmt::join(multipartIdentifier, ", "));
}

std::string UnresolvedInlineTable::argString() const {
  std::vector<std::string> lists;
  for (const Expressions& row : rows) lists.push_back(formatList(row));
  return fmt::format("[{}], [{}]", fmt::join(names, ", "), fmt::join(lists, ", "));
}

std::string UnresolvedTableValuedFunction::argString() const {
  return fmt::format("[{}], {}, false", fmt::join(name, ", "), formatList(arguments));
}

std::string UnresolvedSubqueryColumnAliases::argString() const {
  return fmt::format("[{}]", fmt::join(outputColumnNames, ", "));
}

std::string UsingJoin::argString() const {
  if (!usingColumns) return fmt::format("NaturalJoin({})", cerium::toString(joinType));
  return fmt::format("UsingJoin({}, [{}])", cerium::toString(joinType),
                     fmt::join(*usingColumns, ", "));
}

std::string UnresolvedWith::simpleString() const {
  std::vector<std::string> names;
  for (const auto& relation : cteRelations) names.push_back(relation->identifier.back());
  return fmt::format("CTE [{}]", fmt::join(names, ", "));
}

}  // namespace cerium
