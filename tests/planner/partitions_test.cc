#include <absl/strings/str_join.h>

#include "catalyst/optimizer/optimizer.h"
#include "catalyst/support/plan_test.h"
#include "planner/operators/basic_operators.h"
#include "planner/operators/joins.h"
#include "planner/operators/scans.h"
#include "planner/preparation/remove_redundant.h"
#include "planner/spark_planner.h"

namespace cerium {
namespace {

SqlConf confWith(std::string_view key, std::string_view value) {
  SqlConf conf;
  conf.set(key, value);
  return conf;
}

/// The executed plan, over the views `l(a, b)` and the larger `r(x, y)`.
SparkPlanPtr planOverViews(std::string_view sql, SqlConf conf = {}) {
  TestCatalog catalog("");
  catalog.addTempView("l", "SELECT id AS a, ~id AS b FROM range(10)");
  catalog.addTempView("r", "SELECT id AS x, ~id AS y FROM range(1000)");
  conf.set(conf::kExchangeReuse.key, "false");
  const PlanPtr optimized = Optimizer(conf).execute(analyze(catalog, sql));
  return prepareForExecution(createSparkPlan(optimized, conf), conf);
}

/// The joins and the sides that they hold, from the top down.
std::string joinsOf(std::string_view sql, const SqlConf& conf = {}) {
  std::vector<std::string> joins;
  planOverViews(sql, conf)->forEach<JoinExec>([&](const JoinExec& join) {
    joins.emplace_back(join.nodeName());
    const auto* holding = join.as<BaseJoinExec>();
    if (holding != nullptr) joins.back() += holding->buildsLeft() ? " left" : " right";
  });
  return absl::StrJoin(joins, ", ");
}

TEST(JoinSelection, FollowsEachHint) {
  EXPECT_EQ(joinsOf("SELECT /*+ BROADCAST(r) */ * FROM l JOIN r ON a = x"),
            "BroadcastHashJoinExec right");
  EXPECT_EQ(joinsOf("SELECT /*+ SHUFFLE_HASH(r) */ * FROM l JOIN r ON a = x"),
            "ShuffledHashJoinExec right");
  EXPECT_EQ(joinsOf("SELECT /*+ MERGE(r) */ * FROM l JOIN r ON a = x"), "SortMergeJoinExec");
  EXPECT_EQ(joinsOf("SELECT /*+ SHUFFLE_REPLICATE_NL(r) */ * FROM l JOIN r ON a = x"),
            "CartesianProductExec left");
  EXPECT_EQ(joinsOf("SELECT /*+ BROADCAST(r) */ * FROM l JOIN r ON a < x"),
            "BroadcastNestedLoopJoinExec right");
  EXPECT_EQ(joinsOf("SELECT * FROM l WHERE a IN (SELECT /*+ MERGE(r) */ x FROM r WHERE y < b)"),
            "SortMergeJoinExec");
}

TEST(JoinSelection, TakesTheFirstHintThatItCanFollow) {
  EXPECT_EQ(joinsOf("SELECT /*+ MERGE(l), BROADCAST(r) */ * FROM l JOIN r ON a = x"),
            "BroadcastHashJoinExec right");
  EXPECT_EQ(joinsOf("SELECT /*+ MERGE(l), BROADCAST(r) */ * FROM l FULL JOIN r ON a = x"),
            "SortMergeJoinExec");
  EXPECT_EQ(
      joinsOf("SELECT /*+ MERGE(l), SHUFFLE_REPLICATE_NL(r) */ * FROM l LEFT JOIN r ON a < x"),
      "BroadcastNestedLoopJoinExec left");
}

TEST(JoinSelection, MakesAProductOfSidesTooLargeToBroadcast) {
  EXPECT_EQ(joinsOf("SELECT * FROM l, r", confWith(conf::kAutoBroadcastJoinThreshold.key, "-1")),
            "CartesianProductExec left");
}

TEST(JoinSelection, ForcesAnOperatorWhereItCanRunTheJoin) {
  const auto forced = [](std::string_view kind, const std::string& type) {
    return joinsOf("SELECT * FROM l " + type + " JOIN r ON a = x",
                   confWith(conf::kForcedJoin.key, kind));
  };
  EXPECT_EQ(forced("BROADCAST", "LEFT"), "BroadcastHashJoinExec right");
  EXPECT_EQ(forced("BROADCAST", "FULL"), "ShuffledHashJoinExec left");
  EXPECT_EQ(forced("SHUFFLE_HASH", "INNER"), "ShuffledHashJoinExec left");
  EXPECT_EQ(forced("MERGE", "FULL"), "SortMergeJoinExec");
  EXPECT_EQ(forced("SHUFFLE_REPLICATE_NL", "INNER"), "CartesianProductExec left");
  EXPECT_EQ(forced("NESTED_LOOP", "FULL"), "BroadcastNestedLoopJoinExec left");
}

TEST(EnsureRequirements, MergesSortedInputsUnlessAHintSaysOtherwise) {
  const std::string from = " * FROM range(0, 9, 1, 1) p FULL JOIN range(0, 99, 1, 1) q USING (id)";
  EXPECT_EQ(joinsOf("SELECT" + from), "SortMergeJoinExec");
  EXPECT_EQ(joinsOf("SELECT /*+ SHUFFLE_HASH(p) */" + from), "ShuffledHashJoinExec left");
  EXPECT_EQ(joinsOf("SELECT * FROM range(0, 9, 1, 1) p FULL JOIN range(99, 0, -1, 1) q USING (id)"),
            "ShuffledHashJoinExec left");
}

TEST(EnsureRequirements, OrdersTheKeysAndCountsThePartitionsAsASideHasThem) {
  expectPlan(*planOverViews(R"(SELECT /*+ SHUFFLE_HASH(l) */ * FROM l
                               JOIN (SELECT /*+ REPARTITION(300, y, x) */ * FROM r) ON a = x AND b = y)"),
             R"(
      ShuffledHashJoin [b#1L, a#2L], [y#3L, x#4L], Inner, BuildLeft
      :- Exchange hashpartitioning(b#1L, a#2L, 300), ENSURE_REQUIREMENTS
      :  +- Project [id#5L AS a#2L, ~id#5L AS b#1L]
      :     +- Range (0, 10, step=1)
      +- Exchange hashpartitioning(y#3L, x#4L, 300), REPARTITION_BY_NUM
         +- Project [id#6L AS x#4L, ~id#6L AS y#3L]
            +- Range (0, 1000, step=1))");
}

TEST(EnsureRequirements, KnowsAJoinsPartitionsAndOrderByEitherSidesKeys) {
  expectPlan(*planOverViews(R"(SELECT /*+ MERGE(p) */ k FROM range(5) p JOIN
                               (SELECT /*+ MERGE(m) */ n.id AS k FROM range(6) m JOIN range(7) n ON m.id = n.id)
                               ON p.id = k)"),
             R"(
      Project [k#1L]
      +- SortMergeJoin [id#2L], [k#1L], Inner
         :- Sort [id#2L ASC NULLS FIRST], false, 0
         :  +- Exchange hashpartitioning(id#2L, 200), ENSURE_REQUIREMENTS
         :     +- Range (0, 5, step=1)
         +- Project [id#3L AS k#1L]
            +- SortMergeJoin [id#4L], [id#3L], Inner
               :- Sort [id#4L ASC NULLS FIRST], false, 0
               :  +- Exchange hashpartitioning(id#4L, 200), ENSURE_REQUIREMENTS
               :     +- Range (0, 6, step=1)
               +- Sort [id#3L ASC NULLS FIRST], false, 0
                  +- Exchange hashpartitioning(id#3L, 200), ENSURE_REQUIREMENTS
                     +- Range (0, 7, step=1))");
}

TEST(RemoveRedundantSorts, RemovesOnlyASortThatChangesNothing) {
  const auto sorts = [](std::string_view sql, const SqlConf& conf = {}) {
    return planOverViews(sql, conf)->collect<SortExec>().size();
  };
  EXPECT_EQ(sorts("SELECT a FROM l ORDER BY a"), 0U);
  EXPECT_EQ(sorts("SELECT a FROM l ORDER BY a", confWith(conf::kRemoveRedundantSorts.key, "false")),
            1U);
  EXPECT_EQ(sorts("SELECT a FROM l ORDER BY a DESC"), 1U);
  EXPECT_EQ(sorts("SELECT a FROM l JOIN r ON a = x ORDER BY x"), 0U);
  EXPECT_EQ(sorts("SELECT a FROM l RIGHT JOIN r ON a = x ORDER BY x"), 1U);
  EXPECT_EQ(sorts("SELECT /*+ MERGE(l) */ a, x FROM l JOIN r ON a = x SORT BY x"), 2U);
  EXPECT_EQ(sorts("SELECT /*+ MERGE(l) */ a, x FROM l JOIN r ON a = x ORDER BY x"), 3U);
}

TEST(RemoveRedundantProjects, KeepsAnOrderOfColumnsThatIsSeen) {
  const Attributes columns = toAttributes(Schema{{"a", kIntegerType}, {"b", kIntegerType}});
  const SparkPlanPtr scan = make<LocalTableScanExec>(columns);
  const SparkPlanPtr copy = make<ProjectExec>(toExpressions(columns), scan);
  const SparkPlanPtr swapped = make<ProjectExec>(Expressions{columns[1], columns[0]}, scan);
  const SparkPlanPtr both = make<UnionExec>(SparkPlans{swapped, scan});
  const SqlConf on;
  const Rule rule = removeRedundantProjects(on);
  EXPECT_EQ(rule.apply(copy), scan);
  EXPECT_EQ(rule.apply(swapped), swapped);
  EXPECT_EQ(rule.apply(make<ProjectExec>(Expressions{columns[0]}, swapped))->children()[0], scan);
  EXPECT_EQ(rule.apply(make<ProjectExec>(Expressions{columns[0]}, both))->children()[0], both);
  const SqlConf off = confWith(conf::kRemoveRedundantProjects.key, "false");
  EXPECT_EQ(removeRedundantProjects(off).apply(copy), copy);
}

}  // namespace
}  // namespace cerium
