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

std::string UnresolvedStarExceptOrReplace::format(Notation notation) const {
  const std::string star = make<UnresolvedStar>(target)->format(notation);
  if (!replacements.empty()) {
    return fmt::format("{} REPLACE ({})", star, formatAll(replacements, notation));
  }
  std::vector<std::string> names;
  for (const NameParts& name : excepts) names.push_back(quoteNameParts(name));
  return fmt::format("{} EXCEPT ({})", star, fmt::join(names, ", "));
}

std::string UnresolvedRegex::format(Notation /*notation*/) const {
  return target.empty() ? regexPattern : quoteNameParts(target) + "." + regexPattern;
}

std::string MultiAlias::format(Notation notation) const {
  return fmt::format("{} AS ({})", child->format(notation), fmt::join(names, ", "));
}

std::string NamedArgumentExpression::format(Notation notation) const {
  return fmt::format("{} => {}", key, value->format(notation));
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
