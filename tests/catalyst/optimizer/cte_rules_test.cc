#include <fmt/format.h>

#include "catalyst/optimizer/rule_test.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/cte.h"

namespace cerium {
namespace {

PlanPtr inlined(std::string_view sql) {
  const SqlConf conf;
  return applyOnce(inlineCte(conf), sql);
}

TEST(InlineCTE, GivesEachUseItsOwnColumns) {
  const SqlConf conf;
  expectRewrite(inlineCte(conf), "WITH c AS (SELECT z FROM v) SELECT * FROM c l, c r", R"(
      Project [z#1, z#2]
      +- Join Inner
         :- Project [z#3 AS z#1]
         :  +- Project [z#3]
         :     +- LocalRelation <empty>, [z#3]
         +- Project [z#4 AS z#2]
            +- Project [z#4]
               +- LocalRelation <empty>, [z#4])");
}

TEST(InlineCTE, SharesANondeterministicDefinitionAtTheRoot) {
  expectPlan(*inlined("SELECT 1 AS n FROM (WITH c AS (SELECT rand(1) AS r) FROM c l, c r)"), R"(
      WithCTE
      :- CTERelationDef 1, false
      :  +- Project [rand(1) AS r#1]
      :     +- OneRowRelation
      +- Project [1 AS n#2]
         +- Join Inner
            :- CTERelationRef 1, true, [r#3], false, false
            +- CTERelationRef 1, true, [r#4], false, false)");
}

TEST(InlineCTE, CountsTheUsesThatInliningMakes) {
  constexpr std::string_view kWith = "WITH c AS (SELECT rand(1) AS r), d AS (FROM c, c e)";
  const auto numShared = [&](std::string_view query) {
    return inlined(fmt::format("{} {}", kWith, query))->collect<CTERelationDef>().size();
  };
  EXPECT_EQ(numShared("FROM c"), 0);
  EXPECT_EQ(numShared("FROM d"), 1);
  EXPECT_EQ(numShared("SELECT r FROM c WHERE r > (SELECT min(r) FROM c)"), 1);
  EXPECT_EQ(numShared("FROM d, d f"), 2);
}

TEST(InlineCTE, CopiesADefinitionThatReadsAnEnclosingQuery) {
  EXPECT_FALSE(inlined("FROM t, LATERAL (WITH c AS (SELECT a, rand(1)) FROM c l, c r)")
                   ->mayContain<CTERelationRef>());
}

/// The definition of `c(a, b, r)`, once it has been narrowed to what the two queries need.
PlanPtr narrowedFor(std::string_view first, std::string_view second) {
  const RuleExecutor noRules({});
  const PlanPtr plan = inlined(fmt::format(
      "WITH c AS (SELECT a, b, rand(1) AS r FROM t) ({}) UNION ALL ({})", first, second));
  const PlanPtr narrowed = pushdownPredicatesAndPruneColumnsForCteDef(noRules).apply(plan);
  narrowed->forEach([](const LogicalPlan& each) { EXPECT_TRUE(each.missingInput().empty()); });
  return narrowed->to<WithCTE>().cteDefs.front()->child;
}

TEST(PushdownPredicatesAndPruneColumnsForCTEDef, KeepsWhatSomeReferenceNeeds) {
  expectPlan(*narrowedFor("SELECT b FROM c WHERE a = 1 AND b > 0", "SELECT b FROM c WHERE a = 2"),
             R"(
      Project [a#1, b#2]
      +- Filter ((a#1 = 1) OR (a#1 = 2))
         +- Project [a#1, b#2, rand(1) AS r#3]
            +- LocalRelation <empty>, [a#1, b#2])");
}

TEST(PushdownPredicatesAndPruneColumnsForCTEDef, KeepsAllRowsUnlessEachReferenceSafelyDropsSome) {
  for (const std::string_view other : {
           "SELECT a FROM c",
           "SELECT a FROM c WHERE b = 2",
           "SELECT a FROM c WHERE a = b",
           "SELECT a FROM c WHERE 9 % a = 1",
           "SELECT a FROM c WHERE rand(2) < 0.5 AND a = 2",
           "SELECT a FROM c WHERE a = (SELECT max(z) FROM v)",
           "SELECT a FROM (FROM c LIMIT 3) WHERE a = 2",
           "SELECT z FROM v WHERE z > (SELECT max(a) FROM c)",
       }) {
    EXPECT_FALSE(narrowedFor("SELECT a FROM c WHERE a = 1", other)->mayContain<Filter>()) << other;
  }
}

TEST(PushdownPredicatesAndPruneColumnsForCTEDef, KeepsTheColumnsThatAnyOperatorMayRead) {
  const auto width = [](std::string_view other) {
    return narrowedFor("SELECT 1 FROM c", other)->output().size();
  };
  EXPECT_EQ(width("SELECT count(*) FROM c"), 0);
  EXPECT_EQ(width("SELECT (SELECT max(a) FROM c WHERE r > 0.5)"), 2);
  EXPECT_EQ(width("SELECT 1 FROM (FROM c EXCEPT SELECT 1, 2, 3D)"), 3);
}

}  // namespace
}  // namespace cerium
