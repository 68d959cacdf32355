#include "catalyst/optimizer/rule_test.h"

namespace cerium {
namespace {

/// The SQL text of an expression after the rules.
std::string simplified(const std::vector<Rule>& rules, const std::string& expression) {
  PlanPtr plan =
      analyze("t(a INT, b INT, n INT NOT NULL, p BOOLEAN, s STRING, m DECIMAL(5,2), d DATE)",
              "SELECT " + expression + " AS result FROM t");
  for (const Rule& rule : rules) plan = rule.apply(plan);
  return stripAlias(plan->expressions().front())->sql();
}

TEST(ConstantFolding, LeavesWhatFailsToRunTime) {
  EXPECT_EQ(simplified({constantFolding()}, "a + (1 + 2)"), "(a + 3)");
  EXPECT_EQ(simplified({constantFolding()}, "if(p, 1 div 0, 2L * 3L)"), "(IF(p, (1 div 0), 6))");
  EXPECT_EQ(simplified({constantFolding()}, "rand(1) + 1D"), "(rand(1) + 1.0)");
}

TEST(NullPropagation, UsesWhatIsKnownAboutNulls) {
  EXPECT_EQ(simplified({constantFolding(), nullPropagation()}, "a + NULL"), "NULL");
  EXPECT_EQ(simplified({constantFolding(), nullPropagation()}, "a <=> NULL"), "(a IS NULL)");
  EXPECT_EQ(simplified({constantFolding(), nullPropagation()}, "n IS NULL"), "false");
  EXPECT_EQ(simplified({constantFolding(), nullPropagation()}, "a IS NULL"), "(a IS NULL)");
  EXPECT_EQ(simplified({constantFolding(), nullPropagation()}, "coalesce(NULL, a, n, b)"),
            "coalesce(a, n)");
  EXPECT_EQ(simplified({constantFolding(), nullPropagation()}, "p OR NULL"), "(p OR NULL)");
}

TEST(BooleanSimplification, AppliesTheLawsOfThreeValuedLogic) {
  EXPECT_EQ(simplified({booleanSimplification()}, "p AND true AND p"), "p");
  EXPECT_EQ(simplified({booleanSimplification()}, "p OR true"), "true");
  EXPECT_EQ(simplified({booleanSimplification()}, "NOT (a < 1 OR b IS NULL)"),
            "((a >= 1) AND (b IS NOT NULL))");
  EXPECT_EQ(simplified({booleanSimplification()}, "p OR NOT p"), "(p OR (NOT p))");
  EXPECT_EQ(simplified({booleanSimplification()}, "p OR (p AND a > 1)"), "p");
}

TEST(BooleanSimplification, PullsOutCommonFactorsThatCannotThrow) {
  EXPECT_EQ(simplified({booleanSimplification()}, "(a = b AND p) OR (n > 1 AND b = a)"),
            "((a = b) AND (p OR (n > 1)))");
  EXPECT_EQ(simplified({booleanSimplification()}, "(p AND a % b = 1) OR (n > 1 AND a % b = 1)"),
            "((p AND ((a % b) = 1)) OR ((n > 1) AND ((a % b) = 1)))");
}

TEST(SimplifyConditionals, DropsDeadBranches) {
  EXPECT_EQ(simplified({simplifyConditionals()}, "if(true, a, b)"), "a");
  EXPECT_EQ(simplified({simplifyConditionals()},
                       "CASE WHEN false THEN 1 WHEN p THEN 2 WHEN true THEN 3 ELSE 4 END"),
            "CASE WHEN p THEN 2 ELSE 3 END");
  EXPECT_EQ(simplified({simplifyConditionals()}, "CASE WHEN false THEN 1 END"), "NULL");
}

TEST(SimplifyCasts, DropsOnlyCastsToTheSameType) {
  EXPECT_EQ(simplified({simplifyCasts()}, "CAST(a AS INT)"), "a");
  EXPECT_EQ(simplified({simplifyCasts()}, "CAST(a AS BIGINT)"), "CAST(a AS BIGINT)");
}

TEST(SimplifyBinaryComparison, MindsNulls) {
  EXPECT_EQ(simplified({simplifyBinaryComparison()}, "n >= n"), "true");
  EXPECT_EQ(simplified({simplifyBinaryComparison()}, "a <=> a"), "true");
  EXPECT_EQ(simplified({simplifyBinaryComparison()}, "a = a"), "(a = a)");
  EXPECT_EQ(simplified({simplifyBinaryComparison()}, "p = false"), "(NOT p)");
}

TEST(OptimizeIn, DropsRepeats) {
  EXPECT_EQ(simplified({optimizeIn()}, "a IN (1, 2, 1)"), "(a IN (1, 2))");
  EXPECT_EQ(simplified({optimizeIn()}, "a IN (1, 1)"), "(a = 1)");
}

TEST(LikeSimplification, NeedsWildcardsOnlyAtTheEnds) {
  EXPECT_EQ(simplified({likeSimplification()}, "s LIKE 'x%'"), "startswith(s, x)");
  EXPECT_EQ(simplified({likeSimplification()}, "s LIKE '%x'"), "endswith(s, x)");
  EXPECT_EQ(simplified({likeSimplification()}, "s LIKE '%x%%'"), "contains(s, x)");
  EXPECT_EQ(simplified({likeSimplification()}, "s LIKE 'x'"), "(s = x)");
  EXPECT_EQ(simplified({likeSimplification()}, "s LIKE 'x_%'"), "s LIKE x_%");
  EXPECT_EQ(simplified({likeSimplification()}, "s LIKE 'x!%' ESCAPE '!'"), "s LIKE x!% ESCAPE '!'");
}

TEST(UnwrapCastInBinaryComparison, RoundsTheConstantToTheRightSide) {
  EXPECT_EQ(simplified({constantFolding(), unwrapCastInBinaryComparison()}, "m >= 2.404"),
            "(m > 2.40)");
  EXPECT_EQ(simplified({constantFolding(), unwrapCastInBinaryComparison()}, "a < -2.4"),
            "(a < -2)");
  EXPECT_EQ(simplified({constantFolding(), unwrapCastInBinaryComparison()}, "5L > a"), "(a < 5)");
  EXPECT_EQ(simplified({constantFolding(), unwrapCastInBinaryComparison()}, "m <= 1.005"),
            "(m < 1.01)");
  EXPECT_EQ(simplified({constantFolding(), unwrapCastInBinaryComparison()}, "n = 2.5"), "false");
  EXPECT_EQ(simplified({constantFolding(), unwrapCastInBinaryComparison()}, "a IN (1.0, 2.5)"),
            "(a IN (1))");
  EXPECT_EQ(simplified({constantFolding(), unwrapCastInBinaryComparison()},
                       "d < TIMESTAMP '2020-01-01 10:00:00'"),
            "(d <= DATE '2020-01-01')");
}

TEST(UnwrapCastInBinaryComparison, KeepsNullsBeyondTheRange) {
  EXPECT_EQ(simplified({constantFolding(), unwrapCastInBinaryComparison()}, "n < 5000000000"),
            "true");
  EXPECT_EQ(simplified({constantFolding(), unwrapCastInBinaryComparison()}, "n < -5000000000"),
            "false");
  EXPECT_EQ(simplified({constantFolding(), unwrapCastInBinaryComparison()}, "a < 5000000000"),
            "((a IS NOT NULL) OR NULL)");
}

TEST(UnwrapCastInBinaryComparison, LeavesLossyCasts) {
  EXPECT_EQ(simplified({constantFolding(), unwrapCastInBinaryComparison()}, "CAST(m AS INT) = 1"),
            "(CAST(m AS INT) = 1)");
}

TEST(ConstantPropagation, ReplacesAFixedColumn) {
  expectRewrite(constantPropagation(), "SELECT a FROM t WHERE a = 5 AND b > a + 3", R"(
      Project [a#1]
      +- Filter ((a#1 = 5) AND (b#2 > (5 + 3)))
         +- LocalRelation <empty>, [a#1, b#2])");
}

TEST(ConstantPropagation, LeavesJoinKeysAndEarlierConjunctsThatCanThrow) {
  expectNoRewrite(constantPropagation(), "SELECT a FROM t, u WHERE a = 5 AND a = x");
  expectNoRewrite(constantPropagation(), "SELECT a FROM t WHERE b % a > 1 AND a = 0");
}

}  // namespace
}  // namespace cerium
