#include "catalyst/optimizer/alias_helper.h"
#include "catalyst/optimizer/decorrelate_inner_query.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/optimizer/subquery_helper.h"
#include "catalyst/optimizer/subquery_rules.h"
#include "catalyst/plans/lateral_join.h"

namespace cerium {
namespace {

/// A subquery of one row adds columns to the left side. Its row is there even if no rows were
/// aggregated, which a join with its groups would miss.
PlanPtr appendSingleRow(const LateralJoin& join, const PlanPtr& subquery) {
  PlanPtr input = join.left;
  SingleRow row = joinSingleRow(subquery, input);
  const Attributes& columns = subquery->output();
  row.conditions.append_range(
      substitute(splitConjunctivePredicates(join.condition), byPosition(columns, row.values)));
  if (isInnerLike(join.joinType)) input = filterBy(std::exchange(row.conditions, {}), input);
  Expressions list = toExpressions(join.left->output());
  for (size_t i = 0; i < columns.size(); ++i) {
    list.push_back(aliasAs(row.valueOrNull(i), *columns[i]));
  }
  return make<Project>(list, input);
}

}  // namespace

/// Turns a lateral join into an ordinary one.
///
///     LateralJoin (SELECT y FROM r WHERE x = a)    =>    Join Inner, (x = a)
///     +- l                                               :- l
///                                                        +- r
Rule rewriteLateralSubquery() {
  return Rule::bottomUp("RewriteLateralSubquery", [](const LateralJoin& join) -> Rewrite {
    const PlanPtr subquery = withoutIdleOrderOrLimit(join.right->plan);
    if (isCorrelated(*subquery) && isSingleRow(*subquery)) return appendSingleRow(join, subquery);
    const Decorrelated rows = decorrelateInnerQuery(subquery, join.left);
    const JoinType type = isInnerLike(join.joinType) ? JoinType::kInner : join.joinType;
    const Expressions conjuncts =
        concat(rows.conditions, splitConjunctivePredicates(join.condition));
    return projectTo(join.output(), make<Join>(join.left, rows.plan, type, conjunction(conjuncts)));
  });
}

}  // namespace cerium
