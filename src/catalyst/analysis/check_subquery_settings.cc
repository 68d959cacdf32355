#include "catalyst/analysis/check_subquery_settings.h"

#include <fmt/format.h>

#include "catalyst/analysis/analysis_errors.h"
#include "catalyst/expressions/function_call.h"
#include "catalyst/expressions/predicates.h"
#include "catalyst/expressions/subquery.h"
#include "catalyst/expressions/subquery_errors.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/hints.h"

namespace cerium {
namespace {

constexpr ConfEntry<bool> kUseSingleJoin{"spark.sql.optimizer.scalarSubqueryUseSingleJoin"};
constexpr ConfEntry<bool> kPullOutNestedData{
    "spark.sql.optimizer.pullOutNestedDataOuterRefExpressions.enabled"};

/// Adds the expressions that a filter sets equal to a constant or to a value of the outer row.
void collectFixedValues(const LogicalPlan& plan, Expressions& fixed) {
  if (const auto* filter = plan.as<Filter>()) {
    for (const ExprPtr& conjunct : splitConjunctivePredicates(filter->condition)) {
      const auto* equality = conjunct->as<BinaryComparison>();
      if (equality == nullptr ||
          (equality->op != ComparisonOp::kEqual && equality->op != ComparisonOp::kEqualNullSafe)) {
        continue;
      }
      if (equality->left->references().empty()) fixed.push_back(equality->right);
      if (equality->right->references().empty()) fixed.push_back(equality->left);
    }
  }
  const auto* join = plan.as<Join>();
  if (plan.is<Union>() || (join != nullptr && join->joinType == JoinType::kFullOuter)) return;
  if (join == nullptr || isInnerLike(join->joinType)) {
    for (const PlanPtr& child : plan.children()) collectFixedValues(*child, fixed);
  } else {
    collectFixedValues(join->joinType == JoinType::kRightOuter ? *join->right : *join->left, fixed);
  }
}

void checkOneGroup(const ScalarSubquery& subquery, const LogicalPlan& top,
                   const Aggregate& aggregate) {
  Expressions fixed;
  collectFixedValues(top, fixed);
  for (const ExprPtr& key : aggregate.groupingExpressions) {
    const auto isKey = [&](const ExprPtr& each) { return each->semanticEquals(*key); };
    if (key->references().empty() || std::ranges::any_of(fixed, isKey)) continue;
    throw errors::unsupportedSubquery(
        subquery, "NON_CORRELATED_COLUMNS_IN_GROUP_BY",
        fmt::format("The scalar subquery groups by {}, which the outer row does not determine. Set "
                    "{} to count its rows at run time.",
                    key->sql(), kUseSingleJoin.key));
  }
}

/// Without a check at run time, the subquery's form must show that it has at most one row.
void checkOneRowByForm(const ScalarSubquery& subquery) {
  const LogicalPlan* top = subquery.plan.get();
  while (top->is<Project, SubqueryAlias, ResolvedHint>()) top = top->children().front().get();
  const auto* aggregate = (top->is<Filter>() ? *top->children().front() : *top).as<Aggregate>();
  const auto aggregates = [](const ExprPtr& each) { return each->contains<AggregateExpression>(); };
  if (aggregate != nullptr && std::ranges::any_of(aggregate->aggregateExpressions, aggregates)) {
    return checkOneGroup(subquery, *top, *aggregate);
  }
  if (aggregate == nullptr && top->maxRows().value_or(2) <= 1) return;
  throw errors::unsupportedSubquery(
      subquery, "MUST_AGGREGATE_CORRELATED_SCALAR_SUBQUERY",
      fmt::format("The correlated scalar subquery must aggregate its rows. Set {} to count them at "
                  "run time.",
                  kUseSingleJoin.key));
}

/// Below an aggregate, a map of the outer row can only give the value that a column must equal.
void checkOuterMaps(const Aggregate& aggregate) {
  aggregate.forEach<Filter>([](const Filter& filter) {
    for (const ExprPtr& conjunct : splitConjunctivePredicates(filter.condition)) {
      const auto* equality = conjunct->as<BinaryComparison>();
      if (equality != nullptr && equality->op == ComparisonOp::kEqual &&
          (equality->left->is<AttributeReference>() || equality->right->is<AttributeReference>())) {
        continue;
      }
      conjunct->forEach<OuterReference>([](const OuterReference& outer) {
        if (!outer.type.isOrderable()) throw errors::correlatedReferenceDataType(outer);
      });
    }
  });
}

}  // namespace

void checkSubquerySettings(const LogicalPlan& plan, const SqlConf& conf) {
  if (!mayContainSubquery(plan) || (conf.get(kUseSingleJoin) && conf.get(kPullOutNestedData))) {
    return;
  }
  plan.transformAllExpressions([&](const SubqueryExpression& subquery) -> Rewrite {
    checkSubquerySettings(*subquery.plan, conf);
    const auto* scalar = subquery.as<ScalarSubquery>();
    if (scalar && scalar->isCorrelated() && !conf.get(kUseSingleJoin)) checkOneRowByForm(*scalar);
    if (!conf.get(kPullOutNestedData)) subquery.plan->forEach<Aggregate>(checkOuterMaps);
    return kNoChange;
  });
}

}  // namespace cerium
