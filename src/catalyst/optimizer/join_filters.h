#pragma once

// What PartitionPruning and InjectRuntimeFilter share: which side of a join can filter which, and
// how far down such a filter can go.

#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/relations.h"

namespace cerium {

/// One key of a join, seen from a side whose rows are of no use without a match.
struct JoinFilter {
  /// Over the side that is filtered.
  ExprPtr key;
  PlanPtr filtered;
  /// Over the side that gives the values.
  ExprPtr otherKey;
  PlanPtr other;
};

/// Gives the plan that is to stand for `filter.filtered`.
using JoinFilterMaker = absl::FunctionRef<PlanPtr(const JoinFilter& filter)>;

/// Offers `make` each key of the join, for each side that may be filtered by it.
PlanPtr addJoinFilters(const Join& join, JoinFilterMaker make);

/// Gives a predicate on `key`, which reads only columns of `table`. Null for none.
using ScanPredicateMaker =
    absl::FunctionRef<ExprPtr(const ExprPtr& key, const SourceRelation& table)>;

/// Follows `key` down to the tables that its values come from, and filters each by what `make`
/// gives. It stops where dropping a row could change another, or make one look unmatched.
PlanPtr filterAtScans(const PlanPtr& plan, const ExprPtr& key, ScanPredicateMaker make);

/// Whether a filter in the plan is likely to drop a good part of its rows.
bool hasSelectivePredicate(const LogicalPlan& plan);

/// The plan of a RuntimeFilterSubquery.
PlanPtr projectKey(const ExprPtr& key, const PlanPtr& side);

}  // namespace cerium
