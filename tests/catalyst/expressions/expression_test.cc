#include <gtest/gtest.h>

#include "catalyst/expressions/builders.h"
#include "catalyst/expressions/cast.h"
#include "catalyst/expressions/conditional_expressions.h"
#include "catalyst/expressions/subquery.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/cte.h"
#include "functions/function_registry.h"

namespace cerium::builders {
namespace {

class ExpressionNodes : public testing::Test {
 protected:
  AttributePtr a = column("a", 1);
  AttributePtr b = column("b", 2);
  AttributePtr s = column("s", 3, kStringType);
};

TEST_F(ExpressionNodes, PrintOneWayInPlansAndAnotherInNames) {
  const auto expectForms = [](const ExprPtr& expression, std::string plan, std::string name) {
    EXPECT_EQ(expression->toString(), plan);
    EXPECT_EQ(expression->sql(), name);
  };
  expectForms(conjunction({less(a, b), make<IsNull>(s), make<Not>(booleanLiteral(true))}),
              "(((a#1 < b#2) AND isnull(s#3)) AND NOT true)",
              "(((a < b) AND (s IS NULL)) AND (NOT true))");
  expectForms(make<In>(s, Expressions{literal(Value::ofString("x")), nullLiteral(kStringType)}),
              "s#3 IN (x,null)", "(s IN (x, NULL))");
  expectForms(castIfNeeded(a, kLongType, {}), "cast(a#1 as bigint)", "a");
  expectForms(make<Cast>(s, kDateType, EvalContext{EvalMode::kTry}, true), "try_cast(s#3 as date)",
              "TRY_CAST(s AS DATE)");
  expectForms(make<If>(less(a, b), a, b), "if ((a#1 < b#2)) a#1 else b#2", "(IF((a < b), a, b))");
  expectForms(
      make<AggregateExpression>(builtinAggregate("sum"), Expressions{a}, EvalContext{}, true),
      "sum(distinct a#1)", "sum(DISTINCT a)");
}

TEST_F(ExpressionNodes, AreUnresolvedUntilTheirTypesFit) {
  const auto mismatchOf = [](const ExprPtr& expression) {
    EXPECT_FALSE(expression->resolved());
    return expression->checkInputDataTypes().value().subclass;
  };
  EXPECT_EQ(mismatchOf(less(a, s)), "BINARY_OP_DIFF_TYPES");
  EXPECT_EQ(mismatchOf(conjunction({a, b})), "BINARY_OP_WRONG_TYPE");
  EXPECT_EQ(mismatchOf(make<BinaryArithmetic>(ArithmeticOp::kDivide, a, b)),
            "BINARY_OP_WRONG_TYPE");
  EXPECT_EQ(mismatchOf(make<Not>(a)), "UNEXPECTED_INPUT_TYPE");
  EXPECT_EQ(mismatchOf(make<Coalesce>(Expressions{a, s})), "DATA_DIFF_TYPES");
  const AttributePtr map = column("m", 4, DataType::map(kStringType, kStringType));
  EXPECT_EQ(mismatchOf(equalTo(map, map)), "INVALID_ORDERING_TYPE");
}

TEST_F(ExpressionNodes, KnowWhetherTheyAreNullableAndCanThrow) {
  EXPECT_FALSE(make<Coalesce>(Expressions{a, integer(0)})->nullable());
  EXPECT_TRUE(make<CaseWhen>(std::vector<CaseWhen::Branch>{{less(a, b), integer(0)}})->nullable());
  EXPECT_FALSE(castIfNeeded(a, kLongType, {})->canThrow());
  EXPECT_TRUE(castIfNeeded(a, kShortType, {})->canThrow());
  EXPECT_FALSE(castIfNeeded(a, kShortType, {EvalMode::kLegacy})->canThrow());
  EXPECT_TRUE(less(plus(a, b), a)->canThrow());
}

TEST_F(ExpressionNodes, SemanticEqualityIgnoresOnlyWhatCannotMatter) {
  EXPECT_TRUE(plus(a, b)->semanticEquals(*plus(b->withName("B"), a->withQualifier({"t"}))));
  EXPECT_TRUE(less(a, b)->semanticEquals(*make<BinaryComparison>(ComparisonOp::kGreater, b, a)));
  EXPECT_FALSE(less(a, b)->semanticEquals(*less(b, a)));
  EXPECT_FALSE(modulo(a, b)->semanticEquals(*modulo(b, a)));
  EXPECT_FALSE(plus(plus(a, b), a)->semanticEquals(*plus(plus(a, a), b)));

  const ExprPtr guard = less(integer(0), b);
  const ExprPtr safe = make<IsNull>(s);
  const ExprPtr risky = less(modulo(a, b), a);
  EXPECT_TRUE(
      conjunction({guard, safe, risky})->semanticEquals(*conjunction({safe, guard, risky})));
  EXPECT_FALSE(conjunction({guard, risky})->semanticEquals(*conjunction({risky, guard})));
}

/// A CTE that is filtered by a subquery, which is correlated on one of its two columns.
PlanPtr correlatedPlan(const std::string& name, size_t correlatedColumn) {
  const auto fresh = [&] { return toAttributes(Schema(2, {name, kIntegerType})); };
  const Ptr<CTERelationDef> definition = make<CTERelationDef>(make<LocalRelation>(fresh()));
  const Attributes outer = fresh();
  const Attributes inner = fresh();
  const PlanPtr subquery =
      make<Filter>(equalTo(inner[0], outerReferenceTo(*outer[correlatedColumn])),
                   make<CTERelationRef>(inner, definition->id, true));
  const PlanPtr filter = make<Filter>(make<Exists>(subquery, Expressions{outer[correlatedColumn]}),
                                      make<CTERelationRef>(outer, definition->id, true));
  return make<WithCTE>(std::vector{definition},
                       make<Project>(Expressions{make<Alias>(outer[0], name)}, filter));
}

TEST(SameResult, SeesThroughNamesAndIdsButNotPositions) {
  EXPECT_TRUE(correlatedPlan("x", 0)->sameResult(*correlatedPlan("y", 0)));
  EXPECT_FALSE(correlatedPlan("x", 0)->sameResult(*correlatedPlan("x", 1)));
}

TEST(SameResult, KeepsApartWhatIsDefinedOutside) {
  const auto use = [](int64_t cteId) {
    return make<CTERelationRef>(Attributes{column("a", 1)}, cteId, true);
  };
  const auto filterOn = [&](int64_t outerId) {
    return make<Filter>(make<IsNull>(outerReferenceTo(*column("o", outerId))), use(0));
  };
  EXPECT_FALSE(use(0)->sameResult(*use(1)));
  EXPECT_FALSE(filterOn(7)->sameResult(*filterOn(8)));
}

}  // namespace
}  // namespace cerium::builders
