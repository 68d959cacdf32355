#include "catalyst/optimizer/subquery_rules.h"
#include "catalyst/optimizer/rule_test.h"

namespace cerium {
namespace {

TEST(RewritePredicateSubquery, MakesASemiJoinOfExists) {
  expectRewrite(
      rewritePredicateSubquery(),
      "SELECT a FROM t WHERE EXISTS (SELECT 1 FROM u WHERE x = a AND y > b AND y > 0) AND b > 1",
      R"(
      Project [a#1]
      +- Join LeftSemi, ((x#2 = a#1) AND (y#3 > b#4))
         :- Filter (b#4 > 1)
         :  +- LocalRelation <empty>, [a#1, b#4]
         +- Filter (y#3 > 0)
            +- LocalRelation <empty>, [x#2, y#3])");
}

TEST(RewritePredicateSubquery, MakesNotInAwareOfNulls) {
  expectRewrite(rewritePredicateSubquery(), "SELECT a FROM t WHERE a NOT IN (TABLE v)", R"(
      Project [a#1]
      +- Join LeftAnti, ((a#1 = z#2) OR isnull((a#1 = z#2)))
         :- LocalRelation <empty>, [a#1, b#3]
         +- LocalRelation <empty>, [z#2])");
  expectRewrite(rewritePredicateSubquery(),
                "SELECT id FROM range(9) WHERE id NOT IN (SELECT id FROM range(5))", R"(
      Project [id#1L]
      +- Join LeftAnti, (id#1L = id#2L)
         :- Range (0, 9, step=1)
         +- Project [id#2L]
            +- Range (0, 5, step=1))");
}

TEST(RewritePredicateSubquery, UsesAnExistenceJoinUnderOr) {
  expectRewrite(rewritePredicateSubquery(), "SELECT a FROM t WHERE b > 1 OR a IN (TABLE v)", R"(
      Project [a#1]
      +- Project [a#1, b#2]
         +- Filter ((b#2 > 1) OR exists#3)
            +- Join ExistenceJoin(exists#3), (a#1 = z#4)
               :- LocalRelation <empty>, [a#1, b#2]
               +- LocalRelation <empty>, [z#4])");
}

TEST(RewriteNonCorrelatedExists, StopsAtTheFirstRow) {
  expectNoRewrite(rewriteNonCorrelatedExists(),
                  "SELECT a FROM t WHERE EXISTS (SELECT 1 FROM v WHERE z = a)");
  expectRewrite(rewriteNonCorrelatedExists(), "SELECT a FROM t WHERE EXISTS (TABLE v)", R"(
      Project [a#1]
      +- Filter isnotnull(scalar-subquery#2 [])
         :  +- GlobalLimit 1
         :     +- LocalLimit 1
         :        +- Project [1 AS col#3]
         :           +- LocalRelation <empty>, [z#4]
         +- LocalRelation <empty>, [a#1, b#5])");
}

TEST(RewriteCorrelatedScalarSubquery, CountsZeroWithoutAMatch) {
  expectRewrite(rewriteCorrelatedScalarSubquery(),
                "SELECT (SELECT count(*) FROM v WHERE z = a) AS n FROM t", R"(
      Project [coalesce(count(1)#1L, 0) AS n#2L]
      +- Join LeftOuter, (z#3 = a#4)
         :- LocalRelation <empty>, [a#4, b#5]
         +- Aggregate [z#3], [count(1) AS count(1)#1L, z#3]
            +- LocalRelation <empty>, [z#3])");
}

TEST(RewriteCorrelatedScalarSubquery, JoinsADomainForAnInequality) {
  expectRewrite(rewriteCorrelatedScalarSubquery(),
                "SELECT (SELECT max(z) FROM v WHERE z < a) AS m FROM t", R"(
      Project [max(z)#1 AS m#2]
      +- Join LeftOuter, (a#3 <=> a#4)
         :- LocalRelation <empty>, [a#4, b#5]
         +- Aggregate [a#3], [max(z#6) AS max(z)#1, a#3]
            +- Filter (z#6 < a#3)
               +- Join Inner
                  :- LocalRelation <empty>, [z#6]
                  +- Aggregate [a#3], [a#3]
                     +- LocalRelation <empty>, [a#3, b#7])");
}

TEST(RewriteCorrelatedScalarSubquery, ChecksThatThereIsOneRow) {
  expectRewrite(rewriteCorrelatedScalarSubquery(),
                "SELECT (SELECT y FROM VALUES (1, 2), (1, 3) u(x, y) WHERE x = a) AS y FROM t", R"(
      Project [single_value(first(y)#1, coalesce(count(1)#2L, 0)) AS y#3]
      +- Join LeftOuter, (x#4 = a#5)
         :- LocalRelation <empty>, [a#5, b#6]
         +- Aggregate [x#4], [first(y#7, false) AS first(y)#1, count(1) AS count(1)#2L, x#4]
            +- Project [y#7, x#4]
               +- LocalRelation [x#4, y#7])");
}

TEST(RewriteCorrelatedScalarSubquery, NumbersTheRowsOfEachKeyForALimit) {
  expectRewrite(rewriteCorrelatedScalarSubquery(),
                "SELECT (SELECT y FROM VALUES (1, 2), (1, 3) u(x, y) WHERE x = a ORDER BY y LIMIT "
                "1) AS y FROM t",
                R"(
      Project [y#1 AS y#2]
      +- Join LeftOuter, (x#3 = a#4)
         :- LocalRelation <empty>, [a#4, b#5]
         +- Project [y#1, x#3]
            +- Sort [row_number#6 ASC NULLS FIRST], true
               +- Filter (row_number#6 <= 1)
                  +- Window [row_number() windowspecdefinition(x#3, y#1 ASC NULLS FIRST, specifiedwindowframe(RowFrame, unboundedpreceding$(), currentrow$())) AS row_number#6], [x#3], [y#1 ASC NULLS FIRST]
                     +- Project [y#1, x#3]
                        +- LocalRelation [x#3, y#1])");
}

TEST(RewriteCorrelatedScalarSubquery, JoinsACopiedSubqueryOnce) {
  expectRewrite(rewriteCorrelatedScalarSubquery(),
                "SELECT a FROM t WHERE (SELECT max(y) FROM u WHERE x = a) BETWEEN 1 AND b", R"(
      Project [a#1]
      +- Project [a#1, b#2]
         +- Filter ((max(y)#3 >= 1) AND (max(y)#3 <= b#2))
            +- Join LeftOuter, (x#4 = a#1)
               :- LocalRelation <empty>, [a#1, b#2]
               +- Aggregate [x#4], [max(y#5) AS max(y)#3, x#4]
                  +- LocalRelation <empty>, [x#4, y#5])");
}

TEST(RewriteCorrelatedScalarSubquery, TakesTheDomainFromBelowANondeterministicFilter) {
  expectRewrite(rewriteCorrelatedScalarSubquery(),
                "SELECT (SELECT max(z) FROM v WHERE z < a) AS m FROM t WHERE rand(1) < 0.5D", R"(
      Project [max(z)#1 AS m#2]
      +- Join LeftOuter, (a#3 <=> a#4)
         :- Filter (rand(1) < 0.5)
         :  +- LocalRelation <empty>, [a#4, b#5]
         +- Aggregate [a#3], [max(z#6) AS max(z)#1, a#3]
            +- Filter (z#6 < a#3)
               +- Join Inner
                  :- LocalRelation <empty>, [z#6]
                  +- Aggregate [a#3], [a#3]
                     +- LocalRelation <empty>, [a#3, b#7])");
}

TEST(RewriteCorrelatedScalarSubquery, RefusesADomainThatItCannotComputeTwice) {
  expectNotImplemented(
      rewriteCorrelatedScalarSubquery(),
      "SELECT (SELECT max(z) FROM v WHERE z < r) FROM (SELECT rand() AS r FROM t)");
}

TEST(RewriteLateralSubquery, PullsUpPredicates) {
  expectRewrite(rewriteLateralSubquery(),
                "SELECT * FROM t LEFT JOIN LATERAL (SELECT y FROM u WHERE x = a) ON y > b", R"(
      Project [a#1, b#2, y#3]
      +- Project [a#1, b#2, y#3]
         +- Join LeftOuter, ((x#4 = a#1) AND (y#3 > b#2))
            :- LocalRelation <empty>, [a#1, b#2]
            +- Project [y#3, x#4]
               +- LocalRelation <empty>, [x#4, y#3])");
}

TEST(RewriteLateralSubquery, NeedsNoDomainForEqualitiesBelowAUnion) {
  expectRewrite(rewriteLateralSubquery(),
                "SELECT * FROM t, LATERAL (SELECT y FROM u WHERE x = a UNION ALL SELECT z FROM v "
                "WHERE z = a)",
                R"(
      Project [a#1, b#2, y#3]
      +- Project [a#1, b#2, y#3]
         +- Join Inner, (x#4 <=> a#1)
            :- LocalRelation <empty>, [a#1, b#2]
            +- Union false, false
               :- Project [y#3, x#4]
               :  +- Filter (x#5 = x#4)
               :     +- Project [x#5, y#3, x#5 AS x#4]
               :        +- LocalRelation <empty>, [x#5, y#3]
               +- Project [z#6, z#7]
                  +- Filter (z#6 = z#7)
                     +- Project [z#6, z#6 AS z#7]
                        +- LocalRelation <empty>, [z#6])");
}

TEST(RewriteLateralSubquery, TakesTheDomainFromEitherSideOfAFullJoin) {
  expectRewrite(rewriteLateralSubquery(),
                "SELECT * FROM t, LATERAL (SELECT y FROM u FULL JOIN v ON z = a)", R"(
      Project [a#1, b#2, y#3]
      +- Project [a#1, b#2, y#3]
         +- Join Inner, (a#4 <=> a#1)
            :- LocalRelation <empty>, [a#1, b#2]
            +- Project [y#3, a#4]
               +- Project [x#5, y#3, z#6, coalesce(a#7, a#8) AS a#4]
                  +- Join FullOuter, ((a#7 <=> a#8) AND (z#6 = a#7))
                     :- Join Inner
                     :  :- LocalRelation <empty>, [x#5, y#3]
                     :  +- Aggregate [a#7], [a#7]
                     :     +- LocalRelation <empty>, [a#7, b#9]
                     +- Join Inner
                        :- LocalRelation <empty>, [z#6]
                        +- Aggregate [a#8], [a#8]
                           +- LocalRelation <empty>, [a#8, b#10])");
}

TEST(OptimizeOneRowRelationSubquery, InlinesOnlyADeterministicValue) {
  expectRewrite(optimizeOneRowRelationSubquery(), "SELECT (SELECT a + 1) AS c FROM t", R"(
      Project [(a#1 + 1) AS c#2]
      +- LocalRelation <empty>, [a#1, b#3])");
  expectNoRewrite(optimizeOneRowRelationSubquery(), "SELECT (SELECT rand()) AS c FROM t");
  expectNoRewrite(optimizeOneRowRelationSubquery(), "SELECT (SELECT a WHERE b > 0) AS c FROM t");
}

TEST(OptimizeOneRowRelationSubquery, GeneratesFromTheLeftSide) {
  expectRewrite(optimizeOneRowRelationSubquery(),
                "SELECT * FROM t LEFT JOIN LATERAL explode(array(a, b))", R"(
      Project [a#1, b#2, col#3]
      +- Project [a#1, b#2, col#3]
         +- Generate explode(array(a#1, b#2)), true, [col#3]
            +- LocalRelation <empty>, [a#1, b#2])");
  expectNoRewrite(optimizeOneRowRelationSubquery(),
                  "SELECT * FROM t LEFT JOIN LATERAL explode(array(a, b)) ON col > 0");
  expectNoRewrite(optimizeOneRowRelationSubquery(),
                  "SELECT * FROM t LEFT JOIN LATERAL (SELECT 1 AS c FROM explode(array(a, b)))");
}

}  // namespace
}  // namespace cerium
