#include "catalyst/optimizer/grouping_sets.h"

#include <fmt/format.h>

#include "catalyst/optimizer/rule_test.h"

namespace cerium {
namespace {

std::string conditionOfAnalysis(std::string_view sql) {
  try {
    return analyze(kTables, sql)->treeString();
  } catch (const Error& error) {
    return error.condition();
  }
}

/// `count` different keys, with commas between them.
std::string manyKeys(int count) {
  std::string keys = "a";
  for (int i = 1; i < count; ++i) keys += fmt::format(", a + {}", i);
  return keys;
}

TEST(ResolveGroupingAnalytics, GivesEachRowOnceForEachSet) {
  expectPlan(*withoutSubqueryAliases(
                 analyze(kTables, "SELECT a, sum(a) AS s FROM t GROUP BY ROLLUP(a, b)")),
             R"(
      Aggregate [a#1, b#2, spark_grouping_id#3L], [a#1, sum(a#4) AS s#5L]
      +- Expand [[a#4, b#6, a#7, b#8, 0], [a#4, b#6, a#7, null, 1], [a#4, b#6, null, null, 3]], [a#4, b#6, a#1, b#2, spark_grouping_id#3L]
         +- Project [a#4, b#6, a#4 AS a#7, b#6 AS b#8]
            +- LocalRelation <empty>, [a#4, b#6])");
}

TEST(ResolveGroupingAnalytics, RefusesTooManyKeysOrSets) {
  EXPECT_EQ(conditionOfAnalysis(fmt::format("SELECT a FROM t GROUP BY ROLLUP({})", manyKeys(65))),
            "GROUPING_SIZE_LIMIT_EXCEEDED");
  EXPECT_EQ(conditionOfAnalysis(fmt::format("SELECT a FROM t GROUP BY CUBE({})", manyKeys(40))),
            "UNSUPPORTED_FEATURE.NOT_IMPLEMENTED");
}

TEST(ResolveUnpivot, RefusesAListOfAnotherLength) {
  EXPECT_EQ(conditionOfAnalysis("SELECT * FROM t UNPIVOT ((p, q) FOR k IN ((a, b), (b)))"),
            "UNPIVOT_VALUE_SIZE_MISMATCH");
}

TEST(PruneExpandProjections, DropsThoseThatTheFilterRejects) {
  expectRewrite(pruneExpandProjections(),
                "SELECT n FROM t UNPIVOT INCLUDE NULLS (n FOR k IN (a, b)) WHERE k = 'b'", R"(
      Project [n#1]
      +- Filter (k#2 = b)
         +- Expand [[b, b#3]], [k#2, n#1]
            +- LocalRelation <empty>, [a#4, b#3])");
}

TEST(PruneExpandProjections, KeepsThoseThatMayPass) {
  const std::string query = "SELECT n FROM t UNPIVOT INCLUDE NULLS (n FOR k IN (a, b)) WHERE ";
  expectNoRewrite(pruneExpandProjections(), query + "k = 'b' OR n = 1");
  expectNoRewrite(pruneExpandProjections(), query + "rand() < 0.5 AND k = 'b'");
  expectNoRewrite(pruneExpandProjections(), query + "CAST(k AS INT) = 1");
}

/// The keys of `g` make four groups of its 1,000 rows.
std::string overFewGroups(std::string_view query) {
  return fmt::format("SELECT {}",
                     fmt::format(fmt::runtime(query),
                                 "(SELECT id > 9 AS p, id < 99 AS q, id FROM range(1000)) g"));
}

TEST(RollUpFromFinestGrouping, ExpandsTheStatesOfTheGroups) {
  expectRewrite(rollUpFromFinestGrouping(),
                overFewGroups("p, avg(id) AS m FROM {} GROUP BY ROLLUP(p, q)"), R"(
      Aggregate [p#1, q#2, spark_grouping_id#3L], [p#1, avg_merge(state#4) AS m#5]
      +- Expand [[p#6, q#7, 0, state#4], [p#6, null, 1, state#4], [null, null, 3, state#4]], [p#1, q#2, spark_grouping_id#3L, state#4]
         +- Aggregate [p#6, q#7], [p#6, q#7, avg_state(id#8L) AS state#4]
            +- Project [(id#8L > cast(9 as bigint)) AS p#6, (id#8L < cast(99 as bigint)) AS q#7, id#8L]
               +- Range (0, 1000, step=1))");
}

TEST(RollUpFromFinestGrouping, HoldsBack) {
  for (const std::string_view query :
       {"count(*) FROM {} GROUP BY ROLLUP(p, id)",            // No fewer rows
        "count(*) FROM {} GROUP BY GROUPING SETS ((p, q))",   // One set
        "count(*) FROM {} GROUP BY GROUPING SETS ((), ())",   // No keys
        "count(DISTINCT id) FROM {} GROUP BY ROLLUP(p, q)",   // No state to merge
        "first(id) FROM {} GROUP BY ROLLUP(p, q)",            // The order would change
        "max(grouping(p)) FROM {} GROUP BY ROLLUP(p, q)"}) {  // Differs between the sets
    expectNoRewrite(rollUpFromFinestGrouping(), overFewGroups(query));
  }
}

}  // namespace
}  // namespace cerium
