#include "catalyst/optimizer/optimizer.h"
#include "catalyst/optimizer/rule_test.h"
#include "catalyst/optimizer/set_operations.h"
#include "catalyst/plans/union_loop.h"

namespace cerium {
namespace {

TEST(ReplaceIntersectWithSemiJoin, MatchesNullWithNull) {
  expectRewrite(replaceIntersectWithSemiJoin(), "TABLE t INTERSECT TABLE u", R"(
      Distinct
      +- Join LeftSemi, ((a#1 <=> x#2) AND (b#3 <=> y#4))
         :- LocalRelation <empty>, [a#1, b#3]
         +- LocalRelation <empty>, [x#2, y#4])");
  expectNoRewrite(replaceIntersectWithSemiJoin(), "TABLE t INTERSECT ALL TABLE u");
}

TEST(ReplaceExceptWithAntiJoin, JoinsATableToItself) {
  expectRewrite(replaceExceptWithAntiJoin(), "TABLE v EXCEPT TABLE v", R"(
      Distinct
      +- Join LeftAnti, (z#1 <=> z#2)
         :- LocalRelation <empty>, [z#1]
         +- LocalRelation <empty>, [z#2])");
  expectNoRewrite(replaceExceptWithAntiJoin(), "TABLE v EXCEPT ALL TABLE v");
}

TEST(ReplaceExceptWithFilter, KeepsRowsForWhichTheConditionIsNull) {
  expectRewrite(replaceExceptWithFilter(),
                "SELECT a FROM t WHERE b > 0 EXCEPT SELECT a FROM t WHERE a > 1", R"(
      Distinct
      +- Filter NOT coalesce((a#1 > 1), false)
         +- Project [a#1]
            +- Filter (b#2 > 0)
               +- LocalRelation <empty>, [a#1, b#2])");
}

TEST(ReplaceExceptWithFilter, HoldsBackUnlessTheConditionAloneDecides) {
  for (const std::string right : {
           "ALL SELECT a FROM t WHERE a > 1",
           "SELECT a FROM t WHERE b > 1",
           "SELECT b FROM t WHERE b > 1",
           "SELECT a + 1 FROM t WHERE a > 1",
           "SELECT a FROM (SELECT * FROM t LIMIT 1) WHERE a > 1",
           "SELECT a FROM t WHERE a > rand()",
           "SELECT a FROM t WHERE a IN (TABLE v)",
       }) {
    expectNoRewrite(replaceExceptWithFilter(), "SELECT a FROM t EXCEPT " + right);
  }
}

TEST(RewriteExceptAll, RepeatsEachRowByTheDifferenceOfItsCounts) {
  expectRewrite(rewriteExceptAll(), "TABLE v EXCEPT ALL TABLE v", R"(
      Project [z#1]
      +- Generate replicaterows(copies#2L), false
         +- Aggregate [z#1], [z#1, (count(vcol1#3) - count(vcol2#4)) AS copies#2L]
            +- Union false, false
               :- Project [z#1, true AS vcol1#3, null AS vcol2#4]
               :  +- LocalRelation <empty>, [z#1]
               +- Project [z#5, null AS vcol1#6, true AS vcol2#7]
                  +- LocalRelation <empty>, [z#5])");
  expectNoRewrite(rewriteExceptAll(), "TABLE v EXCEPT TABLE v");
  expectNoRewrite(rewriteIntersectAll(), "TABLE v INTERSECT TABLE v");
}

std::optional<int64_t> limitOfLoopIn(const std::string& query) {
  const PlanPtr plan = Optimizer(SqlConf()).execute(
      analyze(kTables, "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) " + query));
  return plan->collect<UnionLoop>().at(0)->bounds.limit;
}

TEST(LimitRecursion, PassesOnlyOperatorsThatKeepTheFirstRows) {
  EXPECT_EQ(limitOfLoopIn("SELECT i + 1 FROM n LIMIT 3"), 3);
  EXPECT_EQ(limitOfLoopIn("SELECT i FROM n LIMIT 3 OFFSET 2"), 5);
  EXPECT_EQ(limitOfLoopIn("SELECT i FROM (TABLE n LIMIT 2) LIMIT 3"), 2);
  EXPECT_EQ(limitOfLoopIn("SELECT 0 UNION ALL TABLE n LIMIT 3"), 3);
  EXPECT_EQ(limitOfLoopIn("TABLE n LIMIT ALL"), RecursionBounds::kAllRows);
  EXPECT_EQ(limitOfLoopIn("SELECT i FROM n WHERE i > 5 LIMIT 3"), std::nullopt);
  EXPECT_EQ(limitOfLoopIn("SELECT i FROM n ORDER BY i LIMIT 3"), std::nullopt);
}

}  // namespace
}  // namespace cerium
