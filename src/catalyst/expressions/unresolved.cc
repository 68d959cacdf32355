#include "catalyst/expressions/unresolved.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cerium {

std::string UnresolvedAttribute::format(Notation notation) const {
  if (notation == Notation::kSql) return fmt::to_string(fmt::join(nameParts, "."));
  return "'" + quoteNameParts(nameParts);
}

std::string UnresolvedStar::format(Notation /*notation*/) const {
  return target.empty() ? "*" : quoteNameParts(target) + ".*";
}

std::string UnresolvedAlias::format(Notation notation) const {
  if (notation == Notation::kSql) return child->sql();
  return fmt::format("unresolvedalias({})", child->toString());
}

std::string UnresolvedFunction::format(Notation notation) const {
  return fmt::format("{}{}({}{}){}", notation == Notation::kPlan ? "'" : "",
                     fmt::join(nameParts, "."), isDistinct ? "distinct " : "",
                     formatAll(arguments, notation),
                     filter ? fmt::format(" FILTER (WHERE {})", filter->format(notation)) : "");
}

std::string UnresolvedOrdinal::format(Notation /*notation*/) const {
  return fmt::format("unresolvedordinal({})", ordinal);
}

}  // namespace cerium
