#include "catalyst/expressions/conditional_expressions.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/optimizer/aggregate_helper.h"
#include "catalyst/optimizer/decorrelate_inner_query.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/optimizer/rules.h"
#include "catalyst/optimizer/subquery_helper.h"
#include "catalyst/plans/fresh_ids.h"

namespace cerium {
namespace {

/// Without the operators at the top that cannot change whether there is a row.
PlanPtr forExistenceTest(const PlanPtr& plan) {
  const auto* aggregate = plan->as<Aggregate>();
  const bool isGrouped = aggregate != nullptr && !aggregate->groupingExpressions.empty();
  const bool keepsARow = plan->is<GlobalLimit, LocalLimit>() && plan->maxRows() != 0;
  if (!isGrouped && !keepsARow && !plan->is<Project, Sort>()) return plan;
  return forExistenceTest(plan->children().front());
}

/// EXISTS or IN. The first is the second with no values.
struct PredicateSubquery {
  explicit PredicateSubquery(const SubqueryExpression& subquery)
      : plan(prepareSubquery(subquery.plan)) {
    if (const auto* in = subquery.as<InSubquery>()) {
      values = in->values;
    } else {
      plan = forExistenceTest(plan);
    }
  }

  /// Whether a join with the subquery's rows is the way to compute it.
  bool needsJoin() const { return isCorrelated(*plan) ? !isSingleRow(*plan) : !values.empty(); }

  PlanPtr plan;
  Expressions values;
};

enum class Match : uint8_t {
  kEqual,
  kEqualOrUnknown,  ///< No value is known to differ.
};

/// Joins the subquery's rows that match to `input`.
PlanPtr joinMatches(const PredicateSubquery& subquery, Match match, const PlanPtr& input,
                    JoinType type, const AttributePtr& exists = nullptr) {
  Decorrelated rows = decorrelateInnerQuery(subquery.plan, input);
  for (size_t i = 0; i < subquery.values.size(); ++i) {
    const ExprPtr equal = equalTo(subquery.values[i], subquery.plan->output()[i]);
    const bool mayBeUnknown = match == Match::kEqualOrUnknown && equal->nullable();
    rows.conditions.push_back(mayBeUnknown ? disjunction({equal, make<IsNull>(equal)}) : equal);
  }
  return make<Join>(input, rows.plan, type, conjunction(rows.conditions), exists);
}

ExprPtr hasMatch(const PredicateSubquery& subquery, Match match, PlanPtr& input) {
  const AttributePtr exists = make<AttributeReference>("exists", kBooleanType, /*nullable=*/false);
  input = joinMatches(subquery, match, input, JoinType::kExistence, exists);
  return exists;
}

/// For an IN with no equal row: whether it is NULL, and not FALSE.
ExprPtr isUnknown(PredicateSubquery subquery, PlanPtr& input) {
  if (!subquery.plan->deterministic()) {
    throw errors::notImplemented("The value of IN over a nondeterministic subquery with NULLs");
  }
  subquery.plan = withFreshIds(subquery.plan);
  if (isCorrelated(*subquery.plan) || subquery.values.size() > 1) {
    return hasMatch(subquery, Match::kEqualOrUnknown, input);
  }
  // This spares a nested loop. It is NULL for no rows, and otherwise says whether any is NULL.
  const ExprPtr anyNull = aggregateCall("max", {make<IsNull>(subquery.plan->output().front())});
  const ExprPtr hasNull = make<ScalarSubquery>(
      make<Aggregate>(Expressions{}, Expressions{make<Alias>(anyNull, "hasNull")}, subquery.plan));
  // TRUE if there are rows, and one of them or the value is NULL.
  return make<BinaryComparison>(ComparisonOp::kGreaterOrEqual, hasNull,
                                make<IsNotNull>(subquery.values.front()));
}

ExprPtr testSingleRow(const PredicateSubquery& subquery, PlanPtr& input) {
  const SingleRow row = joinSingleRow(subquery.plan, input);
  Expressions equalities = {booleanLiteral(true)};
  for (size_t i = 0; i < subquery.values.size(); ++i) {
    equalities.push_back(equalTo(subquery.values[i], row.values[i]));
  }
  if (row.conditions.empty()) return conjunction(equalities);
  return make<If>(conjunction(row.conditions), conjunction(equalities), booleanLiteral(false));
}

ExprPtr hasAnyRow(const PlanPtr& plan) {
  const ExprPtr one = literal(Value::ofInt(1));
  return make<IsNotNull>(make<ScalarSubquery>(
      makeLimit(one, make<Project>(Expressions{make<Alias>(one, "col")}, plan))));
}

ExprPtr joinForValue(const SubqueryExpression& expression, PlanPtr& input) {
  const PredicateSubquery subquery(expression);
  if (!subquery.needsJoin()) {
    return isCorrelated(*subquery.plan) ? testSingleRow(subquery, input) : hasAnyRow(subquery.plan);
  }
  const ExprPtr isTrue = hasMatch(subquery, Match::kEqual, input);
  if (!expression.nullable()) return isTrue;
  return make<CaseWhen>(
      std::vector<CaseWhen::Branch>{{isTrue, booleanLiteral(true)},
                                    {isUnknown(subquery, input), nullLiteral(kBooleanType)}},
      booleanLiteral(false));
}

bool isPredicateSubquery(const SubqueryExpression& subquery) {
  return subquery.is<Exists, InSubquery>();
}

constexpr SubqueryRewrite kAsValue{.matches = isPredicateSubquery, .join = joinForValue};

/// The subquery, if `expression` is one that a single join can test.
std::optional<PredicateSubquery> asJoinable(const Expression& expression) {
  if (!expression.is<Exists, InSubquery>()) return std::nullopt;
  const auto isNested = [](const ExprPtr& child) { return kAsValue.appearsIn(child); };
  if (std::ranges::any_of(expression.children(), isNested)) return std::nullopt;
  PredicateSubquery subquery(expression.to<SubqueryExpression>());
  return subquery.needsJoin() ? std::optional(std::move(subquery)) : std::nullopt;
}

/// Under nothing but AND and OR in a filter, NULL is as good as FALSE.
ExprPtr replaceInCondition(const ExprPtr& condition, PlanPtr& input) {
  if (condition->is<And, Or>()) {
    return condition->mapChildren(
        [&](const ExprPtr& operand) { return replaceInCondition(operand, input); });
  }
  if (const auto subquery = asJoinable(*condition))
    return hasMatch(*subquery, Match::kEqual, input);
  return kAsValue.replaceIn(condition, input);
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
  PlanPtr joined = input;
  const ExprPtr condition = replaceInCondition(conjunct, joined);
  return filterBy({condition}, joined);
}

}  // namespace

/// Turns EXISTS and IN into joins. As a conjunct of a filter:
///
///     EXISTS (SELECT * FROM r WHERE b = a)    Join LeftSemi, (b = a)
///     a IN (SELECT b FROM r)                  Join LeftSemi, (a = b)
///     a NOT IN (SELECT b FROM r)              Join LeftAnti, ((a = b) OR isnull(a = b))
///
/// Anywhere else, an existence join adds a column with the answer. An uncorrelated EXISTS becomes a
/// scalar subquery that stops at its first row.
Rule rewritePredicateSubquery() {
  return Rule::bottomUp("RewritePredicateSubquery", [](const LogicalPlan& plan) -> Rewrite {
    return SubqueryRewrite{isPredicateSubquery, joinForValue, filterBySubquery}.apply(plan);
  });
}

}  // namespace cerium
