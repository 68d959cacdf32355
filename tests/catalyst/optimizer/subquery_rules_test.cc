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

TEST(RewritePredicateSubquery, StopsAnUncorrelatedExistsAtItsFirstRow) {
  expectRewrite(rewritePredicateSubquery(), "SELECT a FROM t WHERE EXISTS (TABLE v)", R"(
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
                "SELECT (SELECT y FROM u WHERE x = a) AS y FROM t", R"(
      Project [single_value(first(y)#1, coalesce(count(1)#2L, 0)) AS y#3]
      +- Join LeftOuter, (x#4 = a#5)
         :- LocalRelation <empty>, [a#5, b#6]
         +- Aggregate [x#4], [first(y#7, false) AS first(y)#1, count(1) AS count(1)#2L, x#4]
            +- Project [y#7, x#4]
               +- LocalRelation <empty>, [x#4, y#7])");
}

TEST(RewriteCorrelatedScalarSubquery, RefusesWhatItCannotCompute) {
  expectNotImplemented(rewriteCorrelatedScalarSubquery(),
                       "SELECT (SELECT id FROM range(9) WHERE id > a ORDER BY id LIMIT 1) FROM t");
  expectNotImplemented(
      rewriteCorrelatedScalarSubquery(),
      "SELECT (SELECT max(z) FROM v WHERE z < r) FROM (SELECT rand() AS r FROM t)");
}

}  // namespace
}  // namespace cerium
