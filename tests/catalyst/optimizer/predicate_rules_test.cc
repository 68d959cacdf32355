#include "catalyst/expressions/function_call.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/predicates.h"
#include "catalyst/optimizer/rule_test.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/relations.h"

namespace cerium {
namespace {

TEST(PushDownPredicates, InlinesAliases) {
  expectRewrite(pushDownPredicates(),
                "SELECT * FROM (SELECT a + b AS total FROM t) WHERE total > 9", R"(
      Project [total#1]
      +- Project [(a#2 + b#3) AS total#1]
         +- Filter ((a#2 + b#3) > 9)
            +- LocalRelation <empty>, [a#2, b#3])");
}

TEST(PushDownPredicates, StaysAboveRandomDrawsLimitsAndGlobalAggregates) {
  expectNoRewrite(pushDownPredicates(),
                  "SELECT * FROM (SELECT a, rand(1) AS r FROM t) WHERE a > 9");
  expectNoRewrite(pushDownPredicates(), "SELECT * FROM (SELECT a FROM t LIMIT 1) WHERE a > 9");
  expectNoRewrite(pushDownPredicates(),
                  "SELECT * FROM (SELECT 1 AS one, count(*) FROM t) WHERE one > 9");
}

TEST(PushDownPredicates, DoesNotCopyASubquery) {
  expectNoRewrite(pushDownPredicates(),
                  "SELECT * FROM (SELECT (SELECT max(x) FROM u) AS m FROM t) WHERE m > 9");
}

TEST(PushDownPredicates, CrossesAnAggregateOnItsKeysUnlessGuarded) {
  expectRewrite(pushDownPredicates(),
                "SELECT * FROM (SELECT a, count(*) AS n FROM t GROUP BY a) WHERE n > 1 AND a > 2 "
                "AND 9 % a = 1",
                R"(
      Project [a#1, n#2L]
      +- Filter ((n#2L > cast(1 as bigint)) AND ((9 % a#1) = 1))
         +- Aggregate [a#1], [a#1, count(1) AS n#2L]
            +- Filter (a#1 > 2)
               +- LocalRelation <empty>, [a#1, b#3])");
}

TEST(PushDownPredicates, EntersEachInputOfAUnion) {
  expectRewrite(pushDownPredicates(),
                "SELECT * FROM (SELECT a FROM t UNION ALL SELECT x FROM u) WHERE a > 1", R"(
      Project [a#1]
      +- Union false, false
         :- Project [a#1]
         :  +- Filter (a#1 > 1)
         :     +- LocalRelation <empty>, [a#1, b#2]
         +- Project [x#3]
            +- Filter (x#3 > 1)
               +- LocalRelation <empty>, [x#3, y#4])");
}

TEST(PushDownPredicates, KeepsWhatCanThrowAtAnInnerJoin) {
  expectRewrite(pushDownPredicates(), "SELECT a FROM t, u WHERE a = x AND 9 % b = 1 AND y > 2", R"(
      Project [a#1]
      +- Join Inner, ((a#1 = x#2) AND ((9 % b#3) = 1))
         :- LocalRelation <empty>, [a#1, b#3]
         +- Filter (y#4 > 2)
            +- LocalRelation <empty>, [x#2, y#4])");
}

TEST(PushDownPredicates, MindsThePaddedSideOfAnOuterJoin) {
  expectRewrite(pushDownPredicates(),
                "SELECT a FROM t LEFT JOIN u ON a > 1 AND x > 2 WHERE 9 % b = 1 AND y IS NULL", R"(
      Project [a#1]
      +- Filter isnull(y#2)
         +- Join LeftOuter, (a#1 > 1)
            :- Filter ((9 % b#3) = 1)
            :  +- LocalRelation <empty>, [a#1, b#3]
            +- Filter (x#4 > 2)
               +- LocalRelation <empty>, [x#4, y#2])");
  expectNoRewrite(pushDownPredicates(),
                  "SELECT a FROM t FULL JOIN u ON a > 1 AND x > 2 WHERE b > 3 AND y > 4");
}

TEST(PushDownPredicates, KeepsTheLeftConditionOfAnAntiJoin) {
  expectNoRewrite(pushDownPredicates(), "SELECT a FROM t ANTI JOIN u ON a = x AND b > 1");
}

TEST(CombineFilters, LeavesARandomFilterAlone) {
  const PlanPtr table = make<LocalRelation>(toAttributes(Schema{{"p", kBooleanType}}));
  const ExprPtr column = table->output().front();
  const ExprPtr draw = make<IsNull>(call("rand", {literal(Value::ofLong(1))}));
  const PlanPtr random = make<Filter>(column, make<Filter>(draw, table));
  EXPECT_EQ(combineFilters().apply(random), random);
  expectPlan(
      *combineFilters().apply(make<Filter>(column, make<Filter>(make<IsNotNull>(column), table))),
      R"(
      Filter (isnotnull(p#1) AND p#1)
      +- LocalRelation <empty>, [p#1])");
}

TEST(PruneFilters, RemovesConstantConditions) {
  expectRewrite(pruneFilters(),
                "SELECT * FROM (SELECT id FROM range(9) WHERE id > 1 AND false) WHERE true", R"(
      Project [id#1L]
      +- Project [id#1L]
         +- LocalRelation <empty>, [id#1L])");
}

TEST(PushExtraPredicateThroughJoin, FiltersASideOnlyIfEachDisjunctRestrictsIt) {
  expectOnePass(pushExtraPredicateThroughJoin(),
                "SELECT a FROM t JOIN u ON (a = 1 AND x = 2) OR (a = 3 AND 9 % x = 4)", R"(
      Project [a#1]
      +- Join Inner, (((a#1 = 1) AND (x#2 = 2)) OR ((a#1 = 3) AND ((9 % x#2) = 4)))
         :- Filter ((a#1 = 1) OR (a#1 = 3))
         :  +- LocalRelation <empty>, [a#1, b#3]
         +- LocalRelation <empty>, [x#2, y#4])");
  expectNoRewrite(pushExtraPredicateThroughJoin(),
                  "SELECT a FROM t LEFT JOIN u ON (a = 1 AND x = 2) OR a = 3");
}

TEST(InferFiltersFromConstraints, CarriesPredicatesAcrossEqualKeys) {
  expectRewrite(inferFiltersFromConstraints(),
                "SELECT k FROM (SELECT a AS k FROM t WHERE a > 5 AND 9 % a = 1) JOIN u ON k = x",
                R"(
      Project [k#1]
      +- Join Inner, (k#1 = x#2)
         :- Project [a#3 AS k#1]
         :  +- Filter ((isnotnull(a#3) AND (a#3 > 5)) AND ((9 % a#3) = 1))
         :     +- LocalRelation <empty>, [a#3, b#4]
         +- Filter (isnotnull(x#2) AND (x#2 > 5))
            +- LocalRelation <empty>, [x#2, y#5])");
}

TEST(InferFiltersFromConstraints, LeavesPreservedSidesAndNullSafeKeys) {
  expectRewrite(inferFiltersFromConstraints(), "SELECT a FROM t LEFT JOIN u ON a = x AND x > 1", R"(
      Project [a#1]
      +- Join LeftOuter, ((a#1 = x#2) AND (x#2 > 1))
         :- LocalRelation <empty>, [a#1, b#3]
         +- Filter (isnotnull(x#2) AND (x#2 > 1))
            +- LocalRelation <empty>, [x#2, y#4])");
  expectNoRewrite(inferFiltersFromConstraints(), "SELECT a FROM t JOIN u ON a <=> x");
}

TEST(EliminateOuterJoin, NeedsAFilterThatRejectsPadding) {
  expectRewrite(eliminateOuterJoin(), "SELECT a FROM t FULL JOIN u ON a = x WHERE a > 1 OR b > 2",
                R"(
      Project [a#1]
      +- Filter ((a#1 > 1) OR (b#2 > 2))
         +- Join LeftOuter, (a#1 = x#3)
            :- LocalRelation <empty>, [a#1, b#2]
            +- LocalRelation <empty>, [x#3, y#4])");
  expectNoRewrite(eliminateOuterJoin(),
                  "SELECT a FROM t LEFT JOIN u ON a = x WHERE coalesce(y, 1) > 0");
  expectNoRewrite(eliminateOuterJoin(),
                  "SELECT a FROM t LEFT JOIN u ON a = x WHERE y > 0 OR b > 0");
}

TEST(PushDownLeftSemiAntiJoin, CrossesRenamingsOnly) {
  expectRewrite(pushDownLeftSemiAntiJoin(),
                "SELECT * FROM (SELECT a AS k FROM t) SEMI JOIN u ON k = x", R"(
      Project [k#1]
      +- Project [a#2 AS k#1]
         +- Join LeftSemi, (a#2 = x#3)
            :- LocalRelation <empty>, [a#2, b#4]
            +- LocalRelation <empty>, [x#3, y#5])");
  expectNoRewrite(pushDownLeftSemiAntiJoin(),
                  "SELECT * FROM (SELECT a + 1 AS k FROM t) SEMI JOIN u ON k = x");
}

TEST(PushLeftSemiLeftAntiThroughJoin, GoesToASideThatIsNotPadded) {
  expectRewrite(pushLeftSemiLeftAntiThroughJoin(),
                "SELECT a FROM t JOIN u ON a = x ANTI JOIN v ON y = z", R"(
      Project [a#1]
      +- Join Inner, (a#1 = x#2)
         :- LocalRelation <empty>, [a#1, b#3]
         +- Join LeftAnti, (y#4 = z#5)
            :- LocalRelation <empty>, [x#2, y#4]
            +- LocalRelation <empty>, [z#5])");
  expectNoRewrite(pushLeftSemiLeftAntiThroughJoin(),
                  "SELECT a FROM t LEFT JOIN u ON a = x ANTI JOIN v ON y = z");
  expectNoRewrite(pushLeftSemiLeftAntiThroughJoin(),
                  "SELECT a FROM t JOIN u ON a = x ANTI JOIN v ON 9 % y = z");
}

}  // namespace
}  // namespace cerium
