#include "catalyst/optimizer/hint_rules.h"

#include "catalyst/optimizer/optimizer.h"
#include "catalyst/optimizer/rule_test.h"
#include "catalyst/plans/basic_operators.h"

namespace cerium {
namespace {

TEST(ResolveJoinStrategyHints, MarksTheNamedTablesButNoneWithinAnAliasedQuery) {
  const PlanPtr plan =
      analyze(kTables, "SELECT /*+ MERGE(T, u), MAPJOIN(t) */ a FROM t, (SELECT x FROM u) q");
  expectPlan(*withoutSubqueryAliases(plan), R"(
      Project [a#1]
      +- Join Inner
         :- ResolvedHint (strategy=merge)
         :  +- LocalRelation <empty>, [a#1, b#2]
         +- Project [x#3]
            +- LocalRelation <empty>, [x#3, y#4])");
}

TEST(ResolveCoalesceHints, MakesAnOperatorOfEachHint) {
  const PlanPtr plan = analyze(
      kTables, "SELECT /*+ COALESCE(2), REPARTITION_BY_RANGE(3, z), REBALANCE('z') */ * FROM v");
  expectPlan(*withoutSubqueryAliases(plan), R"(
      Repartition 2, false
      +- RepartitionByExpression [z#1 ASC NULLS FIRST], 3
         +- RebalancePartitions [z#1]
            +- Project [z#1]
               +- LocalRelation <empty>, [z#1])");
  EXPECT_THROW(analyze(kTables, "SELECT /*+ REPARTITION(0) */ * FROM v"), Error);
}

TEST(EliminateResolvedHint, MovesAHintToTheNearestJoinOnly) {
  expectRewrite(eliminateResolvedHint(UnusedHints::kDrop),
                "SELECT z FROM t, (SELECT /*+ BROADCAST(u) */ x FROM u), v", R"(
      Project [z#1]
      +- Join Inner
         :- Join Inner, rightHint=(strategy=broadcast)
         :  :- LocalRelation <empty>, [a#2, b#3]
         :  +- Project [x#4]
         :     +- LocalRelation <empty>, [x#4, y#5]
         +- LocalRelation <empty>, [z#1])");
}

TEST(EliminateResolvedHint, KeepsAHintWithoutAJoinOnlyIfAsked) {
  constexpr std::string_view kQuery = "SELECT /*+ MERGE(v) */ z FROM v";
  expectNoRewrite(eliminateResolvedHint(UnusedHints::kKeep), kQuery);
  expectRewrite(eliminateResolvedHint(UnusedHints::kDrop), kQuery, R"(
      Project [z#1]
      +- LocalRelation <empty>, [z#1])");
}

TEST(CostBasedJoinReorder, LeavesAHintedJoinAlone) {
  const PlanPtr optimized = Optimizer(SqlConf()).execute(analyze("", R"(
      SELECT /*+ MERGE(b) */ a.id FROM range(9000) a JOIN range(8000) b ON a.id = b.id
      JOIN range(2) c ON b.id = c.id)"));
  const std::vector<Ptr<Join>> joins = optimized->collect<Join>();
  ASSERT_EQ(joins.size(), 2U);
  EXPECT_TRUE(joins[0]->hint.isEmpty());
  EXPECT_EQ(joins[1]->hint.rightHint, JoinStrategyHint::kMerge);
}

TEST(CollapseRepartition, KeepsTheLastShuffle) {
  expectRewrite(collapseRepartition(),
                "SELECT /*+ REPARTITION(2), COALESCE(1), REPARTITION(z) */ * FROM v", R"(
      Repartition 2, true
      +- Project [z#1]
         +- LocalRelation <empty>, [z#1])");
}

TEST(CollapseRepartition, KeepsACoalesceOnlyIfItJoinsPartitions) {
  expectNoRewrite(collapseRepartition(), "SELECT /*+ COALESCE(2), REPARTITION(5) */ * FROM v");
  expectRewrite(collapseRepartition(), "SELECT /*+ COALESCE(5), REPARTITION(2) */ * FROM v", R"(
      Repartition 2, true
      +- Project [z#1]
         +- LocalRelation <empty>, [z#1])");
  expectRewrite(collapseRepartition(), "SELECT /*+ COALESCE(5), COALESCE(2) */ * FROM v", R"(
      Repartition 2, false
      +- Project [z#1]
         +- LocalRelation <empty>, [z#1])");
}

TEST(OptimizeRepartition, MakesOnePartitionForConstantKeys) {
  expectNoRewrite(optimizeRepartition(), "SELECT z FROM v DISTRIBUTE BY 1, z");
  expectRewrite(optimizeRepartition(), "SELECT z FROM v DISTRIBUTE BY 1", R"(
      RepartitionByExpression [1], 1
      +- Project [z#1]
         +- LocalRelation <empty>, [z#1])");
}

TEST(PushDownPredicates, CrossesARepartitionButNotASample) {
  expectNoRewrite(pushDownPredicates(), "SELECT z FROM v TABLESAMPLE (5 PERCENT) WHERE z > 1");
  expectRewrite(pushDownPredicates(), "SELECT z FROM (SELECT z FROM v DISTRIBUTE BY z) WHERE z > 1",
                R"(
      Project [z#1]
      +- RepartitionByExpression [z#1]
         +- Project [z#1]
            +- Filter (z#1 > 1)
               +- LocalRelation <empty>, [z#1])");
}

}  // namespace
}  // namespace cerium
