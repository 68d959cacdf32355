#pragma once

// The general way to decorrelate. The domain is the set of distinct values that the outer columns
// take. It is joined to the subquery below the operators that use them, and from there up the outer
// columns are ordinary ones.

#include "catalyst/optimizer/decorrelate_inner_query.h"

namespace cerium {

/// Each condition of the result is `column of the domain <=> value of the outer row`.
Decorrelated decorrelateByDomainJoin(const PlanPtr& subquery, const PlanPtr& outer);

/// As above for an aggregate without keys, but with no row where its input has none.
Decorrelated groupByDomain(const Aggregate& aggregate, const PlanPtr& outer);

}  // namespace cerium
