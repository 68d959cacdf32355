#include "catalyst/expressions/conditional_expressions.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/optimizer/alias_helper.h"
#include "catalyst/optimizer/decorrelate_inner_query.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/optimizer/rules.h"
#include "catalyst/optimizer/subquery_helper.h"
#include "catalyst/optimizer/subquery_rules.h"
#include "catalyst/plans/fresh_ids.h"

namespace cerium {
namespace {

/// EXISTS or IN. The first is the second with no values.
struct PredicateSubquery {
  explicit PredicateSubquery(const SubqueryExpression& subquery)
      : plan(withoutIdleOrderOrLimit(subquery.plan)) {
    if (const auto* in = subquery.as<InSubquery>()) {
      values = in->values;
    } else {
      plan = forExistenceTest(plan);
    }
  }

  /// Whether a join with the subquery's rows is the way to compute it.
  bool needsJoin() const { return !isCorrelated(*plan) || !isSingleRow(*plan); }

  PlanPtr plan;
  Expressions values;
};

enum class Match : uint8_t {
  kEqual,
  kEqualOrUnknown,  ///< No value is known to differ.
};

Expressions compareValues(const PredicateSubquery& subquery, const Expressions& row, Match match) {
  Expressions conditions;
  for (size_t i = 0; i < subquery.values.size(); ++i) {
    const ExprPtr equal = equalTo(subquery.values[i], row[i]);
    const bool mayBeUnknown = match == Match::kEqualOrUnknown && equal->nullable();
    conditions.push_back(mayBeUnknown ? disjunction({equal, make<IsNull>(equal)}) : equal);
  }
  return conditions;
}

/// Joins the subquery's rows that match to `input`.
PlanPtr joinMatches(const PredicateSubquery& subquery, Match match, const PlanPtr& input,
                    JoinType type, const AttributePtr& exists = nullptr) {
  const Decorrelated rows = decorrelateInnerQuery(subquery.plan, input);
  const Expressions equal = compareValues(subquery, toExpressions(subquery.plan->output()), match);
  return make<Join>(input, rows.plan, type, conjunction(concat(rows.conditions, equal)), exists);
}

ExprPtr testSingleRow(const PredicateSubquery& subquery, Match match, PlanPtr& input) {
  const SingleRow row = joinSingleRow(subquery.plan, input);
  const Expressions conditions = concat(row.conditions, compareValues(subquery, row.values, match));
  if (conditions.empty()) return booleanLiteral(true);
  return make<Coalesce>(Expressions{conjunction(conditions), booleanLiteral(false)});
}

/// As in Spark, the value is never NULL: where the answer is unknown, IN and NOT IN are both FALSE.
ExprPtr joinForValue(const SubqueryExpression& expression, bool isNegated, PlanPtr& input) {
  const PredicateSubquery subquery(expression);
  const Match match = isNegated ? Match::kEqualOrUnknown : Match::kEqual;
  if (!subquery.needsJoin()) return testSingleRow(subquery, match, input);
  const AttributePtr exists = make<AttributeReference>("exists", kBooleanType, /*nullable=*/false);
  input = joinMatches(subquery, match, input, JoinType::kExistence, exists);
  return exists;
}

bool isPredicateSubquery(const SubqueryExpression& subquery) {
  return subquery.is<Exists, InSubquery>();
}

/// The subquery, if `expression` is one that a single join can test.
std::optional<PredicateSubquery> asJoinable(const Expression& expression) {
  if (!expression.is<Exists, InSubquery>()) return std::nullopt;
  const auto isNested = [](const ExprPtr& child) { return child->contains<Exists, InSubquery>(); };
  if (std::ranges::any_of(expression.children(), isNested)) return std::nullopt;
  const auto& original = expression.to<SubqueryExpression>();
  PredicateSubquery subquery(
      original.withNewPlan(withFreshIds(original.plan))->to<SubqueryExpression>());
  return subquery.needsJoin() ? std::optional(std::move(subquery)) : std::nullopt;
}

PlanPtr filterBySubquery(const ExprPtr& conjunct, const PlanPtr& input) {
  if (const auto subquery = asJoinable(*conjunct)) {
    return joinMatches(*subquery, Match::kEqual, input, JoinType::kLeftSemi);
  }
  if (const auto* negation = conjunct->as<Not>()) {
    if (const auto subquery = asJoinable(*negation->child)) {
      return joinMatches(*subquery, Match::kEqualOrUnknown, input, JoinType::kLeftAnti);
    }
  }
  return nullptr;
}

/// Whether the projections at the top of `plan` make a constant of the expression.
bool isConstantOver(const ExprPtr& expression, const LogicalPlan& plan) {
  if (expression->foldable()) return true;
  if (!plan.is<Project, Filter>()) return false;
  const auto* project = plan.as<Project>();
  const Substitution aliases = project ? aliasesOf(project->projectList) : Substitution();
  return fitsInliningBudget(expression, aliases) &&
         isConstantOver(substitute(expression, aliases), *plan.children().front());
}

/// The one place where Spark gives IN its third value: it cannot join a test of constants to either
/// side of a join, and computes it on its own.
PlanPtr keepUnknownOfConstants(const Join& join) {
  const auto isConstant = [&](const ExprPtr& value) {
    return isConstantOver(value, *join.left) || isConstantOver(value, *join.right);
  };
  return join.transformExpressionsUp([&](const InSubquery& in) -> Rewrite {
    if (in.isCorrelated() || !in.nullable() || !std::ranges::all_of(in.values, isConstant)) {
      return kNoChange;
    }
    return make<CaseWhen>(std::vector<CaseWhen::Branch>{{&in, booleanLiteral(true)},
                                                        {make<Not>(&in), booleanLiteral(false)}});
  });
}

}  // namespace

/// Turns EXISTS and IN into joins. As a conjunct of a filter:
///
///     EXISTS (SELECT * FROM r WHERE b = a)    Join LeftSemi, (b = a)
///     a IN (SELECT b FROM r)                  Join LeftSemi, (a = b)
///     a NOT IN (SELECT b FROM r)              Join LeftAnti, ((a = b) OR isnull(a = b))
///
/// Anywhere else, an existence join adds a column with the answer.
Rule rewritePredicateSubquery() {
  return Rule::bottomUp("RewritePredicateSubquery", [](const LogicalPlan& plan) -> Rewrite {
    const auto* join = plan.as<Join>();
    const bool keepsUnknown = join != nullptr && keepsUnmatchedLeft(join->joinType);
    return SubqueryRewrite{isPredicateSubquery, joinForValue, filterBySubquery}.apply(
        keepsUnknown ? *keepUnknownOfConstants(*join) : plan);
  });
}

/// An EXISTS that has one answer for all rows is a scalar subquery that stops at its first row.
Rule rewriteNonCorrelatedExists() {
  return Rule::expressionsUp("RewriteNonCorrelatedExists", [](const Exists& exists) -> Rewrite {
    const PlanPtr plan = forExistenceTest(exists.plan);
    if (isCorrelated(*plan)) return kNoChange;
    const ExprPtr one = literal(Value::ofInt(1));
    return make<IsNotNull>(make<ScalarSubquery>(
        makeLimit(one, make<Project>(Expressions{make<Alias>(one, "col")}, plan))));
  });
}

}  // namespace cerium
