#include "catalyst/analysis/analysis_errors.h"
#include "catalyst/analysis/check_analysis.h"
#include "catalyst/analysis/duplicate_columns.h"
#include "catalyst/analysis/hidden_output.h"
#include "catalyst/analysis/python_group_errors.h"
#include "catalyst/analysis/resolve_python_table_functions.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/cte.h"
#include "catalyst/plans/data_frame_operators.h"
#include "catalyst/plans/generate.h"
#include "catalyst/plans/hints.h"
#include "catalyst/plans/lateral_join.h"
#include "catalyst/plans/repartition.h"
#include "catalyst/plans/row_level_commands.h"
#include "catalyst/plans/set_operations.h"
#include "catalyst/plans/window.h"

namespace cerium {
namespace {

bool isTableFunction(const LogicalPlan& plan) {
  const auto* generate = plan.as<Generate>();
  return generate != nullptr && generate->child->output().empty();
}

/// Whether `child` may read the outer query, if `parent` may.
bool allowsCorrelationBelow(const LogicalPlan& parent, const PlanPtr& child) {
  if (const auto* join = parent.as<Join>()) {
    // Only a side whose rows come out as they are: not padded, and not merely probed.
    if (isInnerLike(join->joinType)) return true;
    if (join->joinType == JoinType::kFullOuter) return false;
    return child == (join->joinType == JoinType::kRightOuter ? join->right : join->left);
  }
  // One instance of the function would see the rows for several outer ones.
  if (analysis::pythonUdtfOf(parent) != nullptr) return false;
  return parent
      .is<Project, Filter, Aggregate, Distinct, Window, Sort, GlobalLimit, LocalLimit, Offset,
          Union, SetOperation, LateralJoin, Generate, SubqueryAlias, ResolvedHint,
          RepartitionOperation, ProjectWithHiddenOutput, WithDuplicateColumns, Deduplicate>();
}

/// Checks where a subquery's outer references stand. A common table expression counts as standing
/// wherever it is used.
class CorrelationChecker {
 public:
  /// `barrier` is the highest operator above `plan` that allows no correlation below it, or null.
  void check(const LogicalPlan& plan, const LogicalPlan* barrier) {
    if (!plan.mayContain<OuterReference, CTERelationRef>()) return;
    if (const auto* with = plan.as<WithCTE>()) {
      for (const auto& each : with->cteDefs) definitions_[each->id] = each->child;
      return check(*with->plan, barrier);
    }
    if (const auto* use = plan.as<CTERelationRef>()) return checkDefinition(use->cteId, barrier);
    for (const ExprPtr& expression : plan.expressions()) {
      expression->forEach<OuterReference>(
          [&](const OuterReference& outer) { checkReference(outer, plan, barrier); });
    }
    for (const PlanPtr& child : plan.children()) {
      check(*child, barrier != nullptr || allowsCorrelationBelow(plan, child) ? barrier : &plan);
    }
  }

 private:
  void checkDefinition(int64_t id, const LogicalPlan* barrier) {
    const auto definition = definitions_.find(id);
    if (definition != definitions_.end() && checked_.emplace(id, barrier != nullptr).second) {
      check(*definition->second, barrier);
    }
  }

  static void checkReference(const OuterReference& outer, const LogicalPlan& host,
                             const LogicalPlan* barrier) {
    if (barrier != nullptr) {
      const std::string place = barrier->is<Join>() ? "on the side of a join that may lack a match"
                                                    : "below " + std::string(barrier->nodeName());
      throw errors::unsupportedSubquery(outer, "ACCESSING_OUTER_QUERY_COLUMN_IS_NOT_ALLOWED",
                                        "A subquery cannot read an outer column " + place + ".");
    }
    if (!host.is<Filter, Project, Join>() && !isTableFunction(host)) {
      throw errors::unsupportedSubquery(
          outer, "CORRELATED_REFERENCE",
          "A subquery can read an outer column only in WHERE, HAVING, ON, a table function and a "
          "select list that does not aggregate.");
    }
  }

  absl::flat_hash_map<int64_t, PlanPtr> definitions_;
  absl::flat_hash_set<std::pair<int64_t, bool>> checked_;
};

bool anyContains(const Expressions& expressions, const Expression& part) {
  return std::ranges::any_of(expressions, [&](const ExprPtr& expression) {
    return expression->exists([&](const Expression& each) { return each.semanticEquals(part); });
  });
}

void checkScalarSubquery(const ScalarSubquery& subquery, const LogicalPlan& owner) {
  const size_t width = subquery.plan->output().size();
  if (width != 1) throw errors::scalarSubqueryWidth(subquery, width);
  if (!subquery.isCorrelated()) return;
  if (!owner.is<Filter, Project, Aggregate, RowLevelScope>()) {
    throw errors::unsupportedSubquery(
        subquery, "UNSUPPORTED_CORRELATED_SCALAR_SUBQUERY",
        "A correlated scalar subquery may stand only in SELECT, WHERE, GROUP BY and HAVING.");
  }
  const auto* aggregate = owner.as<Aggregate>();
  if (aggregate != nullptr && anyContains(aggregate->groupingExpressions, subquery) &&
      !anyContains(aggregate->aggregateExpressions, subquery)) {
    throw errors::unsupportedSubquery(
        subquery, "MUST_AGGREGATE_CORRELATED_SCALAR_SUBQUERY",
        "A correlated scalar subquery in GROUP BY must be in the select list too.");
  }
}

void checkPredicateSubquery(const SubqueryExpression& subquery, const LogicalPlan& owner) {
  if (!owner.is<Filter, Project, Aggregate, Join, Window, RowLevelScope>()) {
    throw errors::unsupportedSubquery(
        subquery, "UNSUPPORTED_IN_EXISTS_SUBQUERY",
        "An IN or EXISTS subquery may stand only in SELECT, WHERE, GROUP BY, HAVING and the ON of "
        "a join that is not lateral.");
  }
  const auto* join = owner.as<Join>();
  if (join == nullptr) return;
  const AttributeSet columns = subquery.references();
  if (columns.intersects(join->left->outputSet()) && columns.intersects(join->right->outputSet())) {
    throw errors::unsupportedSubquery(
        subquery, "UNSUPPORTED_CORRELATED_EXPRESSION_IN_JOIN_CONDITION",
        "An IN or EXISTS subquery in ON may read only one side of the join.");
  }
}

void checkLateralJoin(const LateralJoin& join) {
  const LogicalPlan* call = join.right->plan->find(analysis::pythonUdtfOf);
  if (call != nullptr && analysis::pythonUdtfOf(*call)->evalType == PythonEvalType::kArrowUdtf) {
    throw errors::lateralArrowTableFunction();
  }
  // Left rows with equal values share one result of the subquery. A Python table function counts as
  // nondeterministic unless it says otherwise, and is let through.
  if (!join.right->deterministic() && call == nullptr && join.left->maxRows().value_or(2) > 1) {
    throw errors::unsupportedSubquery(
        *join.right, "NON_DETERMINISTIC_LATERAL_SUBQUERIES",
        "A lateral subquery must be deterministic, unless its left side has at most one row.");
  }
  if (!join.condition) return;
  if (!join.condition->deterministic()) {
    throw errors::unsupportedSubquery(*join.condition, "LATERAL_JOIN_CONDITION_NON_DETERMINISTIC",
                                      "The condition of a lateral join must be deterministic.");
  }
  if (join.condition->dataType() != kBooleanType) {
    throw errors::joinConditionNotBoolean(*join.condition);
  }
}

}  // namespace

void checkSubqueryExpression(const SubqueryExpression& subquery, const LogicalPlan& owner) {
  checkAnalysis(*subquery.plan);
  if (const auto* scalar = subquery.as<ScalarSubquery>()) {
    checkScalarSubquery(*scalar, owner);
  } else if (subquery.is<LateralSubquery>()) {
    checkLateralJoin(owner.to<LateralJoin>());
  } else {
    checkPredicateSubquery(subquery, owner);
  }
  if (subquery.isCorrelated()) CorrelationChecker().check(*subquery.plan, nullptr);
}

}  // namespace cerium
