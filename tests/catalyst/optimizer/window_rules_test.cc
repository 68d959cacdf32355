#include "catalyst/optimizer/window_rules.h"

#include <absl/strings/str_join.h>

#include "catalyst/optimizer/optimizer.h"
#include "catalyst/optimizer/rule_test.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/relations.h"

namespace cerium {
namespace {

PlanPtr optimizeWindows(std::string_view sql, const SqlConf& conf = {}) {
  TestCatalog catalog("");
  catalog.addTempView("t",
                      "SELECT * FROM VALUES (1, 2, 3), (4, 5, 6), (7, 8, 9), (0, 0, 0) t(a, b, c)");
  return Optimizer(conf).execute(analyze(catalog, sql));
}

/// Expects the operators from the top down, without projections and the table. A Window shows how
/// many partition keys and functions it has.
void expectOperators(std::string_view sql, std::string_view expected, const SqlConf& conf = {}) {
  const PlanPtr plan = optimizeWindows(sql, conf);
  std::vector<std::string> names;
  plan->forEach([&](const LogicalPlan& node) {
    if (node.is<Project, LocalRelation>()) return;
    names.emplace_back(node.nodeName());
    if (const auto* window = node.as<Window>()) {
      absl::StrAppend(&names.back(), "(", window->partitionSpec.size(), ",",
                      window->windowExpressions.size(), ")");
    }
  });
  EXPECT_EQ(absl::StrJoin(names, " "), expected) << sql << "\n" << planText(*plan);
}

TEST(ExtractWindowExpressions, ComputesArgumentsAndHavingBelowTheWindow) {
  expectPlan(
      *withoutSubqueryAliases(analyze(
          kTables,
          "SELECT 1 + rank() OVER (ORDER BY sum(b)) r FROM t GROUP BY a HAVING sum(b) > 0L")),
      R"(
      Project [(1 + _we0#1) AS r#2]
      +- Window [rank(_w0#3L) windowspecdefinition(_w0#3L ASC NULLS FIRST, specifiedwindowframe(RowFrame, unboundedpreceding$(), currentrow$())) AS _we0#1], [_w0#3L ASC NULLS FIRST]
         +- Filter (_w0#3L > 0)
            +- Aggregate [a#4], [sum(b#5) AS _w0#3L]
               +- LocalRelation <empty>, [a#4, b#5])");
}

TEST(PushDownPredicates, CrossesAWindowOnlyOnItsPartitionKeys) {
  const std::string query = "SELECT * FROM (SELECT *, max(c) OVER (PARTITION BY a) FROM t) WHERE ";
  expectOperators(query + "a > 1", "Window(1,1) Filter");
  expectOperators(query + "b > 1", "Filter Window(1,1)");
  expectOperators(query + "a > rand()", "Filter Window(1,1)");
}

TEST(ColumnPruning, DropsWindowFunctionsThatNothingReads) {
  const std::string from = " FROM (SELECT a, max(b) OVER () x, min(c) OVER () y FROM t)";
  expectOperators("SELECT x" + from, "Window(0,1)");
  expectOperators("SELECT a" + from, "");
}

TEST(CollapseWindow, NeedsOneSpecificationAndNoDependency) {
  const std::string from = " FROM (SELECT *, max(c) OVER (PARTITION BY a) x FROM t)";
  expectOperators("SELECT x, min(b) OVER (PARTITION BY a)" + from, "Window(1,2)");
  expectOperators("SELECT x, min(x) OVER (PARTITION BY a)" + from, "Window(1,1) Window(1,1)");
  expectOperators("SELECT x, min(b) OVER (PARTITION BY a ORDER BY c)" + from,
                  "Window(1,1) Window(1,1)");
}

TEST(TransposeWindow, PutsASubsetOfTheKeysFirst) {
  const std::string from = " FROM (SELECT *, max(c) OVER (PARTITION BY a, b) x FROM t)";
  expectOperators("SELECT x, min(c) OVER (PARTITION BY b)" + from, "Window(2,1) Window(1,1)");
  expectOperators("SELECT x, min(c) OVER (PARTITION BY c)" + from, "Window(1,1) Window(2,1)");
  expectOperators("SELECT x, min(x) OVER (PARTITION BY b)" + from, "Window(1,1) Window(2,1)");
}

TEST(EliminateWindowPartitions, RemovesOnlyConstants) {
  expectOperators("SELECT max(c) OVER (PARTITION BY 1, a, 'x') FROM t", "Window(1,1)");
}

TEST(OptimizeWindowFunctions, LooksUpTheFirstOfAFrameOfRows) {
  EXPECT_TRUE(optimizeWindows("SELECT first(c) OVER (ORDER BY a ROWS 1 PRECEDING) FROM t")
                  ->treeString()
                  .contains("nth_value(c#"));
  EXPECT_FALSE(optimizeWindows("SELECT last(c) OVER (ORDER BY a ROWS 1 PRECEDING) FROM t")
                   ->treeString()
                   .contains("nth_value"));
}

std::string rankedQuery(std::string_view functions, std::string_view condition) {
  return absl::StrCat("SELECT * FROM (SELECT ", functions,
                      " FROM t WINDOW w AS (PARTITION BY a ORDER BY b)) WHERE ", condition);
}

TEST(InferWindowGroupLimit, TakesAnUpperBoundOnARank) {
  for (const std::string_view condition : {"r <= 2", "r < 3", "r = 2", "2 >= r", "3 > r"}) {
    const PlanPtr plan = optimizeWindows(rankedQuery("rank() OVER w r", condition));
    ASSERT_TRUE(plan->contains<WindowGroupLimit>()) << condition;
    EXPECT_EQ(plan->collect<WindowGroupLimit>().front()->limit, 2) << condition;
  }
  expectOperators(rankedQuery("dense_rank() OVER w r, max(c) OVER w", "r < 3"),
                  "Filter Window(1,2) WindowGroupLimit");
  expectOperators(rankedQuery("rank() OVER w r", "r < 1"), "");
  expectOperators("SELECT * FROM (SELECT row_number() OVER (ORDER BY a) r FROM t) WHERE r < 3",
                  "Filter Window(0,1) GlobalLimit LocalLimit Sort");
}

TEST(InferWindowGroupLimit, HoldsBackWhereLaterRowsCount) {
  expectOperators(rankedQuery("rank() OVER w r", "r > 2"), "Filter Window(1,1)");
  expectOperators(rankedQuery("rank() OVER w r", "6 DIV (r - 3) > 0 AND r < 3"),
                  "Filter Window(1,1)");
  for (const std::string other : {"cume_dist()", "lead(c)", "sum(c)"}) {
    expectOperators(rankedQuery("rank() OVER w r, " + other + " OVER w", "r < 3"),
                    "Filter Window(1,2)");
  }
  SqlConf conf;
  conf.set(conf::kWindowGroupLimitThreshold.key, "1");
  expectOperators(rankedQuery("rank() OVER w r", "r < 3"), "Filter Window(1,1)", conf);
}

TEST(LimitPushDownThroughWindow, NeedsRanksOverTheWholeInput) {
  expectOperators("SELECT rank() OVER (ORDER BY a) FROM t LIMIT 2",
                  "GlobalLimit LocalLimit Window(0,1) GlobalLimit LocalLimit Sort");
  expectOperators("SELECT percent_rank() OVER (ORDER BY a) FROM t LIMIT 2",
                  "GlobalLimit LocalLimit Window(0,1)");
  expectOperators("SELECT rank() OVER (PARTITION BY b ORDER BY a) FROM t LIMIT 2",
                  "GlobalLimit LocalLimit Window(1,1)");
}

}  // namespace
}  // namespace cerium
