#pragma once

// What analysis refuses in lateral column aliases, stars, GROUP BY ALL and nested WITHs.

#include "catalyst/expressions/named_expressions.h"

namespace cerium::errors {

Error ambiguousLateralColumnAlias(const std::string& name, size_t count);
/// `subclass` follows LATERAL_COLUMN_ALIAS_IN_ in the condition, and `place` says it in words.
Error misplacedLateralColumnAlias(const NameParts& name, std::string_view subclass,
                                  std::string_view place);

Error exceptOverlappingColumns(const std::string& name);
Error exceptNestedColumnInvalidType(const NameParts& name);
Error tableStarInCount(const NameParts& table);

Error unresolvedAllInGroupBy();

Error ambiguousAliasInNestedCte(const std::string& name);
Error recursiveCteInLegacyMode();

}  // namespace cerium::errors
