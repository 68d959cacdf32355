#include "catalyst/analysis/name_errors.h"

#include <fmt/format.h>

namespace cerium::errors {

Error ambiguousLateralColumnAlias(const std::string& name, size_t count) {
  return {ErrorKind::kAnalysis,
          "AMBIGUOUS_LATERAL_COLUMN_ALIAS",
          fmt::format("{} earlier entries of the select list are named `{}`.", count, name),
          {{"name", fmt::format("`{}`", name)}, {"n", std::to_string(count)}}};
}

Error misplacedLateralColumnAlias(const NameParts& name, std::string_view subclass,
                                  std::string_view place) {
  const std::string alias = quoteNameParts(name);
  return {ErrorKind::kAnalysis,
          fmt::format("UNSUPPORTED_FEATURE.LATERAL_COLUMN_ALIAS_IN_{}", subclass),
          fmt::format("{} is an alias of the same select list, which cannot be used in {}. Write "
                      "its expression instead.",
                      alias, place),
          {{"lca", alias}}};
}

Error exceptOverlappingColumns(const std::string& name) {
  return {ErrorKind::kAnalysis,
          "EXCEPT_OVERLAPPING_COLUMNS",
          fmt::format("EXCEPT leaves out all of `{}`, and names it or a part of it again.", name),
          {{"columns", name}}};
}

Error exceptNestedColumnInvalidType(const NameParts& name) {
  return {
      ErrorKind::kAnalysis,
      "EXCEPT_NESTED_COLUMN_INVALID_TYPE",
      fmt::format("EXCEPT can leave out only fields of structs, but {} is in an array or a map.",
                  quoteNameParts(name)),
      {{"columnName", quoteNameParts(name)}}};
}

Error tableStarInCount(const NameParts& table) {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1021",
          fmt::format("count({}.*) could count all rows, or those with no NULL. Write count(*), or "
                      "list the columns.",
                      quoteNameParts(table))};
}

Error unresolvedAllInGroupBy() {
  return {ErrorKind::kAnalysis, "UNRESOLVED_ALL_IN_GROUP_BY",
          "Each entry of the select list has an aggregate function, yet one reads a column outside "
          "it, so GROUP BY ALL cannot tell the keys. List them."};
}

Error ambiguousAliasInNestedCte(const std::string& name) {
  return {ErrorKind::kAnalysis,
          "AMBIGUOUS_ALIAS_IN_NESTED_CTE",
          fmt::format("An enclosing WITH defines `{}` too. Rename one, or set "
                      "spark.sql.legacy.ctePrecedencePolicy to CORRECTED for the inner one to win.",
                      name),
          {{"name", quoteNameParts({name})}}};
}

Error recursiveCteInLegacyMode() {
  return {ErrorKind::kAnalysis, "RECURSIVE_CTE_IN_LEGACY_MODE",
          "WITH RECURSIVE cannot be used while spark.sql.legacy.ctePrecedencePolicy is LEGACY."};
}

}  // namespace cerium::errors
