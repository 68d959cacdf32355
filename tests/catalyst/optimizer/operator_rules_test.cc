#include "catalyst/optimizer/rule_test.h"

namespace cerium {
namespace {

TEST(ReplaceDistinctWithAggregate, GroupsByAllColumns) {
  expectRewrite(replaceDistinctWithAggregate(), "SELECT DISTINCT z FROM v", R"(
      Aggregate [z#1], [z#1]
      +- Project [z#1]
         +- LocalRelation <empty>, [z#1])");
}

TEST(EliminateDistinct, KeepsItWhereDuplicatesCount) {
  expectRewrite(eliminateDistinct(), "SELECT max(DISTINCT z) AS m, sum(DISTINCT z) AS s FROM v", R"(
      Aggregate [max(z#1) AS m#2, sum(distinct z#1) AS s#3L]
      +- LocalRelation <empty>, [z#1])");
}

TEST(RemoveLiteralFromGroupExpressions, KeepsOneKey) {
  expectRewrite(removeLiteralFromGroupExpressions(),
                "SELECT count(*) AS n FROM v GROUP BY 'x', 'y'", R"(
      Aggregate [0], [count(1) AS n#1L]
      +- LocalRelation <empty>, [z#2])");
}

TEST(RemoveRepetitionFromGroupExpressions, KeepsTheFirst) {
  expectRewrite(removeRepetitionFromGroupExpressions(), "SELECT a FROM t GROUP BY a, b, a", R"(
      Aggregate [a#1, b#2], [a#1]
      +- LocalRelation <empty>, [a#1, b#2])");
}

TEST(PullOutGroupingExpressions, LeavesTheArgumentsOfCalls) {
  expectRewrite(pullOutGroupingExpressions(),
                "SELECT NOT (a > b) AS k, max(a > b) AS m FROM t GROUP BY a > b", R"(
      Aggregate [_groupingexpression#1], [NOT _groupingexpression#1 AS k#2, max((a#3 > b#4)) AS m#5]
      +- Project [a#3, b#4, (a#3 > b#4) AS _groupingexpression#1]
         +- LocalRelation <empty>, [a#3, b#4])");
}

TEST(RewriteDistinctAggregates, CopiesTheInputForEachList) {
  expectRewrite(rewriteDistinctAggregates(),
                "SELECT count(DISTINCT a) AS i, sum(DISTINCT b) FILTER (WHERE a > 0) AS j, "
                "count(*) AS n FROM t",
                R"(
      Aggregate [count(a#1) FILTER (WHERE (gid#2 = 0)) AS i#3L, sum(b#4) FILTER (WHERE (gid#2 = 1)) AS j#5L, coalesce(first(count(1)#6L, false) FILTER (WHERE (gid#2 = 2)), 0) AS n#7L]
      +- Aggregate [gid#2, a#1, b#4], [gid#2, a#1, b#4, count(1) FILTER (WHERE (gid#2 = 2)) AS count(1)#6L]
         +- Expand [[0, a#8, null], [if ((a#8 > 0)) 1 else null, null, if ((a#8 > 0)) b#9 else null], [2, null, null]], [gid#2, a#1, b#4]
            +- LocalRelation <empty>, [a#8, b#9])");
  expectNoRewrite(rewriteDistinctAggregates(),
                  "SELECT count(DISTINCT a), sum(DISTINCT a), max(b) FROM t");
}

TEST(CombineUnions, FlattensNestedUnions) {
  expectRewrite(combineUnions(), "TABLE v UNION ALL (TABLE v UNION ALL TABLE v)", R"(
      Union false, false
      :- LocalRelation <empty>, [z#1]
      :- LocalRelation <empty>, [z#2]
      +- LocalRelation <empty>, [z#3])");
}

TEST(PushProjectionThroughUnion, NamesTheColumnsInTheFirstInput) {
  expectRewrite(pushProjectionThroughUnion(), "SELECT b + 1 AS c FROM (TABLE t UNION ALL TABLE u)",
                R"(
      Union false, false
      :- Project [(b#1 + 1) AS c#2]
      :  +- LocalRelation <empty>, [a#3, b#1]
      +- Project [(y#4 + 1) AS c#5]
         +- LocalRelation <empty>, [x#6, y#4])");
  expectNoRewrite(pushProjectionThroughUnion(), "SELECT rand(1) FROM (TABLE t UNION ALL TABLE u)");
}

TEST(EliminateLimits, KeepsTheTighterOne) {
  expectRewrite(eliminateLimits(), "(SELECT id FROM range(9) LIMIT 5) LIMIT 3", R"(
      GlobalLimit 3
      +- LocalLimit 3
         +- Project [id#1L]
            +- Range (0, 9, step=1))");
  expectRewrite(eliminateLimits(), "SELECT id FROM range(9) LIMIT 9", R"(
      Project [id#1L]
      +- Range (0, 9, step=1))");
}

TEST(LimitPushDown, LimitsOnlyThePreservedSide) {
  expectRewrite(limitPushDown(),
                "SELECT l.id FROM range(9) l LEFT JOIN range(9) r ON l.id = r.id LIMIT 2", R"(
      GlobalLimit 2
      +- LocalLimit 2
         +- Project [id#1L]
            +- Join LeftOuter, (id#1L = id#2L)
               :- LocalLimit 2
               :  +- Range (0, 9, step=1)
               +- Range (0, 9, step=1))");
  expectNoRewrite(limitPushDown(),
                  "SELECT l.id FROM range(9) l JOIN range(9) r ON l.id = r.id LIMIT 2");
}

TEST(EliminateSorts, KeepsAnOrderThatIsObserved) {
  expectRewrite(eliminateSorts(), "SELECT max(id) AS m FROM (SELECT id FROM range(9) ORDER BY id)",
                R"(
      Aggregate [max(id#1L) AS m#2L]
      +- Project [id#1L]
         +- Range (0, 9, step=1))");
  expectNoRewrite(eliminateSorts(), "SELECT first(id) FROM (SELECT id FROM range(9) ORDER BY id)");
  expectNoRewrite(eliminateSorts(),
                  "SELECT max(id) FROM (SELECT id FROM range(9) ORDER BY id LIMIT 2)");
}

TEST(ColumnPruning, NarrowsTheInputsOfJoinsAndAggregates) {
  expectRewrite(columnPruning(),
                "SELECT a FROM (SELECT a, max(y) FROM t JOIN u ON b = x GROUP BY a)", R"(
      Project [a#1]
      +- Aggregate [a#1], [a#1]
         +- Project [a#1]
            +- Join Inner, (b#2 = x#3)
               :- LocalRelation <empty>, [a#1, b#2]
               +- Project [x#3]
                  +- LocalRelation <empty>, [x#3, y#4])");
}

TEST(CollapseProject, ComputesNothingTwice) {
  expectRewrite(collapseProject(), "SELECT c * 2 AS d FROM (SELECT a + b AS c FROM t)", R"(
      Project [((a#1 + b#2) * 2) AS d#3]
      +- LocalRelation <empty>, [a#1, b#2])");
  expectNoRewrite(collapseProject(), "SELECT c * c FROM (SELECT a + b AS c FROM t)");
  expectNoRewrite(collapseProject(), "SELECT if(a > 0, r, 0) FROM (SELECT a, rand(1) AS r FROM t)");
}

TEST(RemoveNoopOperators, KeepsAProjectionThatReorders) {
  expectRewrite(removeNoopOperators(), "SELECT b, a FROM (SELECT a, b FROM t)", R"(
      Project [b#1, a#2]
      +- LocalRelation <empty>, [a#2, b#1])");
}

TEST(PropagateEmptyRelation, PadsThePreservedSide) {
  expectRewrite(propagateEmptyRelation(), "SELECT * FROM range(9) LEFT JOIN v ON id = z", R"(
      Project [id#1L, z#2]
      +- Project [id#1L, null AS z#2]
         +- Range (0, 9, step=1))");
  expectRewrite(propagateEmptyRelation(), "SELECT count(*) AS n FROM range(9) JOIN v ON id = z", R"(
      Aggregate [count(1) AS n#1L]
      +- LocalRelation <empty>, [id#2L, z#3])");
}

TEST(ReorderJoin, AvoidsACartesianProduct) {
  expectRewrite(reorderJoin(),
                "SELECT a FROM t CROSS JOIN u JOIN v ON a = z AND 9 % b = 1 AND x = z", R"(
      Project [a#1]
      +- Project [a#1, b#2, x#3, y#4, z#5]
         +- Join Inner, (((9 % b#2) = 1) AND (x#3 = z#5))
            :- Join Inner, (a#1 = z#5)
            :  :- LocalRelation <empty>, [a#1, b#2]
            :  +- LocalRelation <empty>, [z#5]
            +- LocalRelation <empty>, [x#3, y#4])");
}

}  // namespace
}  // namespace cerium
