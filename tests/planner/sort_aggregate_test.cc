#include "catalyst/optimizer/optimizer.h"
#include "catalyst/support/plan_test.h"
#include "planner/operators/hash_aggregate.h"
#include "planner/spark_planner.h"

namespace cerium {
namespace {

/// `Sort` or `Hash` for each phase, from the last.
std::string phasesOf(const std::string& sql, bool prefersSort) {
  SqlConf conf;
  conf.set(conf::kPreferSortAggregate.key, prefersSort ? "true" : "false");
  const PlanPtr optimized = Optimizer(conf).execute(analyze("", sql));
  std::string phases;
  prepareForExecution(createSparkPlan(optimized, conf), conf)
      ->forEach<BaseAggregateExec>([&](const BaseAggregateExec& phase) {
        phases += phase.is<SortAggregateExec>() ? "Sort" : "Hash";
      });
  return phases;
}

TEST(PreferSortAggregate, NeedsTheSettingAndAKey) {
  const std::string query = "SELECT count(*) FROM range(99)";
  EXPECT_EQ(phasesOf(query + " GROUP BY id % 2", true), "SortSort");
  EXPECT_EQ(phasesOf(query + " GROUP BY id % 2", false), "HashHash");
  EXPECT_EQ(phasesOf(query, true), "HashHash");
}

TEST(ReplaceHashWithSortAgg, NeedsInputThatIsSortedByTheKeys) {
  const std::string query =
      "SELECT sum(r) FROM (SELECT *, rank() OVER (PARTITION BY a ORDER BY b) r"
      "  FROM (SELECT id % 3 a, id % 5 b FROM range(99))) GROUP BY ";
  EXPECT_EQ(phasesOf(query + "a", false), "HashSort");
  EXPECT_EQ(phasesOf(query + "b", false), "HashHash");
}

}  // namespace
}  // namespace cerium
