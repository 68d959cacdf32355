#include "catalyst/optimizer/rule_test.h"

namespace cerium {
namespace {

TEST(ReplaceNullWithFalseInPredicate, ReachesThroughConnectivesAndBranchesButNotThroughNot) {
  expectRewrite(replaceNullWithFalseInPredicate(),
                "SELECT a FROM t WHERE b > 0 OR CASE WHEN a > 1 THEN a < 9 END", R"(
      Project [a#1]
      +- Filter ((b#2 > 0) OR CASE WHEN (a#1 > 1) THEN (a#1 < 9) ELSE false END)
         +- LocalRelation <empty>, [a#1, b#2])");
  expectNoRewrite(replaceNullWithFalseInPredicate(),
                  "SELECT a FROM t WHERE NOT CASE WHEN a > 1 THEN a < 9 END");
}

TEST(SimplifyConditionalsInPredicate, MakesConnectivesUnlessThatAddsAnError) {
  expectRewrite(simplifyConditionalsInPredicate(),
                "SELECT a FROM t WHERE if(a > 1, b > 2, false) AND if(a < 9, true, b < 5)", R"(
      Project [a#1]
      +- Filter (((a#1 > 1) AND (b#2 > 2)) AND ((a#1 < 9) OR (b#2 < 5)))
         +- LocalRelation <empty>, [a#1, b#2])");
  expectNoRewrite(simplifyConditionalsInPredicate(),
                  "SELECT a FROM t WHERE if(a > 1, 9 % b = 1, false)");
  expectNoRewrite(simplifyConditionalsInPredicate(), "SELECT if(a > 1, b > 2, false) FROM t");
}

TEST(PushFoldableIntoBranches, NeedsAllResultsButOneToBeConstant) {
  expectRewrite(pushFoldableIntoBranches(), "SELECT if(a > 0, b, 2) = 1 AS x FROM t", R"(
      Project [if ((a#1 > 0)) (b#2 = 1) else (2 = 1) AS x#3]
      +- LocalRelation <empty>, [a#1, b#2])");
  expectNoRewrite(pushFoldableIntoBranches(), "SELECT if(a > 0, b, a) = 1 FROM t");
}

TEST(FoldablePropagation, ShowsThatASortKeyIsConstant) {
  expectRewrite(foldablePropagation(), "SELECT 7 AS c, a FROM t ORDER BY c, a", R"(
      Sort [7 ASC NULLS FIRST, a#1 ASC NULLS FIRST], true
      +- Project [7 AS c#2, a#1]
         +- LocalRelation <empty>, [a#1, b#3])");
}

TEST(RemoveRedundantAggregates, RemovesAGroupingOfDistinctRows) {
  expectRewrite(removeRedundantAggregates(),
                "SELECT a, n FROM (SELECT a, count(*) AS n FROM t GROUP BY a) GROUP BY a, n", R"(
      Project [a#1, n#2L]
      +- Aggregate [a#1], [a#1, count(1) AS n#2L]
         +- LocalRelation <empty>, [a#1, b#3])");
  expectNoRewrite(removeRedundantAggregates(),
                  "SELECT n FROM (SELECT a, count(*) AS n FROM t GROUP BY a) GROUP BY n");
}

TEST(RemoveRedundantAggregates, RemovesAGroupingWhoseParentIgnoresDuplicates) {
  expectRewrite(removeRedundantAggregates(),
                "SELECT max(b) AS m FROM (SELECT a, b FROM t GROUP BY a, b)", R"(
      Aggregate [max(b#1) AS m#2]
      +- Project [a#3, b#1]
         +- LocalRelation <empty>, [a#3, b#1])");
  expectNoRewrite(removeRedundantAggregates(),
                  "SELECT sum(b) FROM (SELECT a, b FROM t GROUP BY a, b)");
}

TEST(EliminateAggregateFilter, DropsOnlyAFilterThatIsTrue) {
  expectRewrite(eliminateAggregateFilter(), "SELECT max(a) FILTER (WHERE true) AS m FROM t", R"(
      Aggregate [max(a#1) AS m#2]
      +- LocalRelation <empty>, [a#1, b#3])");
  expectNoRewrite(eliminateAggregateFilter(), "SELECT max(a) FILTER (WHERE b > 0) FROM t");
}

}  // namespace
}  // namespace cerium
