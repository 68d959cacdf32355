#pragma once

// Replacing columns by what they stand for.

#include "catalyst/plans/basic_operators.h"

namespace cerium {

using Substitution = AttributeMap<ExprPtr>;

/// What each alias of a select list computes.
Substitution aliasesOf(const Expressions& selectList);
/// Maps columns by position. Of two with one id, the first counts.
Substitution byPosition(const Attributes& columns, const Expressions& replacements);

ExprPtr substitute(const ExprPtr& expression, const Substitution& substitution);
Expressions substitute(const Expressions& expressions, const Substitution& substitution);
/// As above, but each entry keeps its name and id.
Expressions substituteInSelectList(const Expressions& selectList, const Substitution& substitution);

/// Whether substituting copies no subquery, and leaves the expression of a modest size. Without a
/// budget, a chain of aliases that each use the last one twice would grow exponentially.
bool fitsInliningBudget(const ExprPtr& expression, const Substitution& substitution);

/// An entry of a select list that gives `value` the name and id of `column`.
ExprPtr aliasAs(const ExprPtr& value, const AttributeReference& column);

/// `plan` with exactly these of its columns. It is `plan` itself if that has no others.
PlanPtr projectTo(const Attributes& columns, const PlanPtr& plan);

/// Whether the projection only picks columns.
bool onlyPicksColumns(const Project& project);

}  // namespace cerium
