#pragma once

// A lateral column alias is a name for an earlier entry of the same select list, as `b` is in
// `SELECT a + 1 AS b, b * 2`.

#include "catalyst/analysis/name_scope.h"
#include "catalyst/rules/rule.h"

namespace cerium::analysis {

/// Binds the names of a select list that the input lacks: to an earlier alias, or else to what
/// `otherwise` finds. A name whose alias is not resolved yet waits for it.
Expressions bindLateralColumnAliases(Expressions selectList, NameLookUp otherwise,
                                     const AnalysisContext& context);

/// Raises if the expression uses a lateral column alias. The arguments are those of
/// `errors::misplacedLateralColumnAlias`.
void refuseLateralColumnAlias(const Expression& expression, std::string_view subclass,
                              std::string_view place);

Rule resolveLateralColumnAliasReference(const AnalysisContext& context);
Rule liftLateralColumnAliases(const AnalysisContext& context);

}  // namespace cerium::analysis
