#include "catalyst/expressions/complex_type_creator.h"
#include "catalyst/expressions/complex_type_extractors.h"
#include "catalyst/expressions/subquery.h"
#include "catalyst/optimizer/alias_helper.h"
#include "catalyst/optimizer/plan_merger.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/optimizer/subquery_rules.h"

namespace cerium {
namespace {

bool isPlainInnerJoin(const LogicalPlan& plan) {
  const auto* join = plan.as<Join>();
  return join != nullptr && isInnerLike(join->joinType) && join->hint.isEmpty();
}

/// Adds the plans whose cross product has the columns of `plan`.
void collectFactors(const PlanPtr& plan, Plans& factors) {
  const auto* project = plan->as<Project>();
  if (project != nullptr && onlyPicksColumns(*project) && isPlainInnerJoin(*project->child) &&
      project->child->expressions().empty()) {
    collectFactors(project->child, factors);
  } else if (isPlainInnerJoin(*plan) && plan->expressions().empty()) {
    for (const PlanPtr& side : plan->children()) collectFactors(side, factors);
  } else {
    factors.push_back(plan);
  }
}

/// The merged plan, with the columns of the plans that it stands for.
PlanPtr withSourceColumns(const MergedPlan& merged, const Plans& plans) {
  Expressions list;
  for (const MergedPlan::Source& source : merged.sources) {
    const Attributes& columns = plans[source.index]->output();
    for (size_t i = 0; i < columns.size(); ++i) {
      list.push_back(aliasAs(merged.plan->output()[source.ordinals[i]], *columns[i]));
    }
  }
  return make<Project>(list, merged.plan);
}

PlanPtr mergeJoinedAggregates(const PlanPtr& plan) {
  if (!plan->mayContain<Join>() || !plan->mayContain<Aggregate>()) return plan;
  // A condition can wait for the whole cross product only if that is one row.
  if (!isPlainInnerJoin(*plan) || (plan->to<Join>().condition && plan->maxRows() != 1)) {
    return plan->mapChildren(mergeJoinedAggregates);
  }
  Plans factors;
  for (const PlanPtr& side : plan->children()) collectFactors(side, factors);
  const std::vector<MergedPlan> passes = mergePlans(factors);
  if (passes.empty()) return plan->mapChildren(mergeJoinedAggregates);

  for (const MergedPlan& merged : passes) {
    const PlanPtr replacement = withSourceColumns(merged, factors);
    for (const MergedPlan::Source& source : merged.sources) factors[source.index] = nullptr;
    factors[merged.sources.front().index] = replacement;
  }
  PlanPtr product;
  for (const PlanPtr& factor : factors) {
    if (!factor) continue;
    const PlanPtr next = mergeJoinedAggregates(factor);
    product = product ? PlanPtr(make<Join>(product, next)) : next;
  }
  return projectTo(plan->output(),
                   filterBy(splitConjunctivePredicates(plan->to<Join>().condition), product));
}

ExprPtr asStructSubquery(const PlanPtr& plan) {
  std::vector<std::string> names;
  for (const AttributePtr& column : plan->output()) names.push_back(column->name);
  const ExprPtr row = make<CreateNamedStruct>(names, toExpressions(plan->output()));
  return make<ScalarSubquery>(make<Project>(Expressions{make<Alias>(row, "mergedValue")}, plan));
}

PlanPtr mergeSubqueriesOf(const PlanPtr& plan) {
  Plans subqueries;
  absl::flat_hash_map<const LogicalPlan*, ExprPtr> replacements;
  plan->transformAllExpressions([&](const ScalarSubquery& subquery) -> Rewrite {
    if (replacements.try_emplace(subquery.plan.get()).second) subqueries.push_back(subquery.plan);
    return kNoChange;
  });
  for (const MergedPlan& merged : mergePlans(subqueries)) {
    // Subqueries of one value are equal, and ReuseExchangeAndSubquery runs them once as they are.
    if (merged.plan->output().size() == 1) continue;
    const ExprPtr row = asStructSubquery(merged.plan);
    for (const MergedPlan::Source& source : merged.sources) {
      replacements[subqueries[source.index].get()] =
          make<GetStructField>(row, source.ordinals.front());
    }
  }
  return plan->transformAllExpressions(
      [&](const ScalarSubquery& subquery) -> Rewrite { return replacements[subquery.plan.get()]; });
}

}  // namespace

/// Computes in one pass the one-row aggregates that read the same tables, where they are scalar
/// subqueries or are joined to each other. The subqueries become fields of one struct, whose plan
/// then runs once.
///
///     Project [(SELECT min(a) FROM t), (SELECT max(b) FROM t)]
///
/// becomes
///
///     Project [scalar-subquery#1._1, scalar-subquery#1._2]
///        +- Project [named_struct(_1, _1, _2, _2) AS mergedValue]
///           +- Aggregate [min(a) AS _1, max(b) AS _2]
///              +- t
///
/// It must follow ColumnPruning, or a value that nothing reads would be computed with the rest.
Rule mergeScalarSubqueries() {
  return Rule::wholePlan("MergeScalarSubqueries", [](const LogicalPlan& plan) -> Rewrite {
    return mergeSubqueriesOf(mergeJoinedAggregates(&plan));
  });
}

}  // namespace cerium
