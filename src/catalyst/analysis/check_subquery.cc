#include "catalyst/analysis/analysis_errors.h"
#include "catalyst/analysis/check_analysis.h"
#include "catalyst/expressions/subquery.h"
#include "catalyst/plans/basic_operators.h"

namespace cerium {
namespace {

/// Whether a join returns the rows of this side as they are, without padding or merely probing it.
bool preservesSide(const Join& join, const PlanPtr& side) {
  if (isInnerLike(join.joinType)) return true;
  if (join.joinType == JoinType::kFullOuter) return false;
  return side == (join.joinType == JoinType::kRightOuter ? join.right : join.left);
}

void checkOuterReference(const OuterReference& outer, const LogicalPlan& plan, bool allowed) {
  if (!allowed) {
    throw errors::unsupportedSubquery(
        outer, "ACCESSING_OUTER_QUERY_COLUMN_IS_NOT_ALLOWED",
        "A subquery cannot read an outer column on the side of a join that may lack a match.");
  }
  if (!plan.is<Filter, Project, Join>()) {
    throw errors::unsupportedSubquery(outer, "CORRELATED_REFERENCE",
                                      "A subquery cannot group, aggregate, sort or limit by an "
                                      "outer column.");
  }
  if (!outer.type.isOrderable()) {
    throw errors::unsupportedSubquery(
        outer, "UNSUPPORTED_CORRELATED_REFERENCE_DATA_TYPE",
        "A subquery cannot read an outer column of type " + outer.type.sql() + ".");
  }
}

/// Outer references may stand only where decorrelation can turn them into the condition of a join.
void checkCorrelations(const LogicalPlan& plan, bool allowed) {
  if (!plan.mayContain<OuterReference>()) return;
  for (const ExprPtr& expression : plan.expressions()) {
    expression->forEach<OuterReference>(
        [&](const OuterReference& outer) { checkOuterReference(outer, plan, allowed); });
  }
  const auto* join = plan.as<Join>();
  for (const PlanPtr& child : plan.children()) {
    checkCorrelations(*child, allowed && (join == nullptr || preservesSide(*join, child)));
  }
}

void checkScalarSubquery(const ScalarSubquery& subquery, const LogicalPlan& owner) {
  const size_t width = subquery.plan->output().size();
  if (width != 1) throw errors::scalarSubqueryWidth(subquery, width);
  if (subquery.isCorrelated() && !owner.is<Filter, Project, Aggregate>()) {
    throw errors::unsupportedSubquery(
        subquery, "UNSUPPORTED_CORRELATED_SCALAR_SUBQUERY",
        "A correlated scalar subquery may stand only in SELECT, WHERE, GROUP BY and HAVING.");
  }
}

void checkPredicateSubquery(const SubqueryExpression& subquery, const LogicalPlan& owner) {
  if (!owner.is<Filter, Project, Aggregate, Join>()) {
    throw errors::unsupportedSubquery(
        subquery, "UNSUPPORTED_IN_EXISTS_SUBQUERY",
        "An IN or EXISTS subquery may stand only in SELECT, ON, WHERE, GROUP BY and HAVING.");
  }
  const auto* join = owner.as<Join>();
  if (join == nullptr) return;
  const AttributeSet columns = referencesOf(subquery.outerAttrs);
  if (columns.intersects(join->left->outputSet()) && columns.intersects(join->right->outputSet())) {
    throw errors::unsupportedSubquery(subquery,
                                      "UNSUPPORTED_CORRELATED_EXPRESSION_IN_JOIN_CONDITION",
                                      "A subquery in ON may read only one side of the join.");
  }
}

}  // namespace

void checkSubqueryExpression(const SubqueryExpression& subquery, const LogicalPlan& owner) {
  checkAnalysis(*subquery.plan);
  if (const auto* scalar = subquery.as<ScalarSubquery>()) {
    checkScalarSubquery(*scalar, owner);
  } else {
    checkPredicateSubquery(subquery, owner);
  }
  if (subquery.isCorrelated()) checkCorrelations(*subquery.plan, true);
}

}  // namespace cerium
