// Shows, by the counters of EXPLAIN ANALYZE, that what a plan shares runs once, and that what it
// prunes is not read.

#include <absl/strings/str_split.h>
#include <gtest/gtest.h>

#include "catalog/folders.h"
#include "session/hive_result.h"
#include "session/session.h"

namespace cerium {
namespace {

class Reuse : public testing::Test {
 protected:
  Reuse() {
    SqlConf conf;
    conf.set(conf::kPlanValidation.key, "true");
    conf.set(conf::kWarehousePath.key, warehouse_.path().native());
    session_ =
        Session::create(std::make_shared<SharedState>(SharedState::Options{.threads = 3}), conf);
    run(R"(CREATE TABLE sales USING parquet PARTITIONED BY (day) AS
           SELECT id AS amount, id % 50 AS item, id % 8 AS day FROM range(4000))");
    run(R"(CREATE TABLE days USING parquet AS
           SELECT id AS day, concat('d', id) AS name, id % 4 AS shift FROM range(8))");
  }

  /// The rows, sorted, with `;` between them.
  std::string run(std::string_view sql) {
    std::vector<std::string> rows;
    forEachTextRow(*session_->sql(std::string(sql)),
                   [&](const TextRow& row) { rows.push_back(absl::StrJoin(row, ",")); });
    std::ranges::sort(rows);
    return absl::StrJoin(rows, ";");
  }

  void set(std::string_view key, std::string_view value) { session_->setConf(key, value); }

  /// Checks the answer, and keeps the measured plan for what follows.
  void measure(std::string_view sql, std::string_view answer) {
    EXPECT_EQ(run(sql), answer) << sql;
    plan_ = run(fmt::format("EXPLAIN ANALYZE {}", sql));
  }

  /// A counter, added up over the operators whose lines hold `word`.
  int total(std::string_view word, std::string_view counter) const {
    int sum = 0;
    for (const std::string_view line : absl::StrSplit(plan_, '\n')) {
      const size_t place = line.find(fmt::format("{}=", counter), line.rfind('{'));
      if (!line.contains(word) || place == std::string_view::npos) continue;
      sum += std::stoi(std::string(line.substr(place + counter.size() + 1)));
    }
    return sum;
  }
  int salesRead(std::string_view counter = "rows") const {
    return total("FileScan parquet spark_catalog.default.sales", counter);
  }
  int daysRead() const { return total("FileScan parquet spark_catalog.default.days", "rows"); }

  testing::AssertionResult shows(std::string_view word) const {
    return testing::AssertionResult(plan_.contains(word)) << plan_;
  }

  std::string plan_;

 private:
  ScratchFolder warehouse_{std::filesystem::temp_directory_path() / "warehouse"};
  std::shared_ptr<Session> session_;
};

constexpr std::string_view kByItem = "(SELECT item, sum(amount) AS s FROM sales GROUP BY item)";
constexpr std::string_view kStarJoin =
    "SELECT count(*) FROM sales s JOIN days d ON s.day = d.day WHERE d.shift = 1";

TEST_F(Reuse, AnExchangeRunsOnce) {
  const std::string sql =
      fmt::format("SELECT count(*) FROM {0} a JOIN {0} b ON a.s = b.s + 80", kByItem);
  measure(sql, "49");
  EXPECT_TRUE(shows("ReusedExchange"));
  EXPECT_EQ(salesRead(), 4000);

  set(conf::kExchangeReuse.key, "false");
  measure(sql, "49");
  EXPECT_EQ(salesRead(), 8000);
}

TEST_F(Reuse, AShuffleIsSharedOnlyIfSomeConsumerHoldsItsRows) {
  set(conf::kAutoBroadcastJoinThreshold.key, "-1");
  measure("SELECT count(*) FROM sales a JOIN sales b ON a.amount = b.amount", "4000");
  EXPECT_EQ(salesRead(), 4000);

  set(conf::kRuntimeFilters.key, "false");
  constexpr std::string_view kJoin = "SELECT item FROM sales JOIN days ON item = days.day";
  measure(fmt::format("SELECT sum(item) FROM ({0} UNION ALL {0})", kJoin), "4480");
  EXPECT_EQ(salesRead(), 8000);
  EXPECT_EQ(daysRead(), 8);
}

TEST_F(Reuse, ARepeatedLimitStillEndsEarly) {
  constexpr std::string_view kFirst = "(SELECT id FROM range(1000000000000000) LIMIT 2)";
  for (const char* materializes : {"false", "true"}) {
    set(conf::kMaterializeExchanges.key, materializes);
    EXPECT_EQ(run(fmt::format("{0} UNION ALL {0}", kFirst)), "0;0;1;1");
  }
}

TEST_F(Reuse, JoinsOnTheSameKeysProbeOneTable) {
  measure(R"(SELECT count(*) FROM range(1000) r
             JOIN days a ON r.id % 8 = a.day JOIN days b ON r.id % 16 = b.day)",
          "504");
  EXPECT_TRUE(shows("probes an earlier join's table"));
  EXPECT_EQ(daysRead(), 8);
}

TEST_F(Reuse, OneConsumersRuntimeFilterDoesNotStarveAnother) {
  measure(fmt::format(R"(SELECT count(*), max(s) FROM {0} a JOIN days d ON a.item = d.day
                         WHERE d.name = 'd2'
                         UNION ALL SELECT count(*), max(s) FROM {0} b WHERE item IS NOT NULL)",
                      kByItem),
          "1,158160;50,161920");
  EXPECT_TRUE(shows("ReusedExchange"));
  EXPECT_EQ(salesRead(), 4000);
}

TEST_F(Reuse, ANondeterministicPlanRunsForEachUse) {
  constexpr std::string_view kDrawn =
      "(SELECT item, sum(r) AS s FROM (SELECT item, rand(1) AS r FROM sales) GROUP BY item)";
  measure(fmt::format("SELECT count(s) FROM (FROM {0} UNION ALL FROM {0})", kDrawn), "100");
  EXPECT_EQ(salesRead(), 8000);
}

TEST_F(Reuse, ASubqueryRunsOnce) {
  set(conf::kExcludedRules.key, "MergeScalarSubqueries");
  set(conf::kExchangeReuse.key, "false");
  constexpr std::string_view kSql = R"(SELECT day + (SELECT max(item) FROM sales) FROM days
                                       WHERE day * 8 > (SELECT max(item) FROM sales))";
  measure(kSql, "56");
  EXPECT_TRUE(shows("ReusedSubquery"));
  EXPECT_EQ(total("+- Subquery ", "rows"), 1);
  EXPECT_EQ(salesRead(), 4000);

  set(conf::kSubqueryReuse.key, "false");
  measure(kSql, "56");
  EXPECT_EQ(salesRead(), 8000);
}

TEST_F(Reuse, ASubqueryAndItsQueryShareAnExchange) {
  measure(fmt::format("SELECT item FROM {0} WHERE s = (SELECT max(s) FROM {0})", kByItem), "49");
  EXPECT_EQ(salesRead(), 4000);
}

TEST_F(Reuse, ASharedCteComputesOnlyWhatSomeReferenceNeeds) {
  measure(R"(WITH totals AS (SELECT day, sum(amount) AS s, max(item) AS m FROM sales GROUP BY day)
             SELECT b.s - a.s FROM totals a, totals b WHERE a.day = 1 AND b.day = 3)",
          "1000");
  EXPECT_TRUE(shows("CTERelationScan"));
  EXPECT_FALSE(shows("item"));
  EXPECT_EQ(salesRead(), 1000);
}

TEST_F(Reuse, ACteThatCanFailIsNotComputedForRowsThatNoReferenceWants) {
  measure(R"(WITH shares AS (SELECT day, 500 DIV sum(day) AS share FROM sales GROUP BY day)
             SELECT share FROM shares WHERE day = 1 UNION ALL SELECT max(day) FROM shares)",
          "1;7");
  EXPECT_FALSE(shows("CTERelationScan"));
}

TEST_F(Reuse, ACorrelatedCteIsRefusedInADeeperSubquery) {
  try {
    run("SELECT (WITH r AS (SELECT d.day AS n) SELECT (SELECT max(n) FROM r)) FROM days d");
    ADD_FAILURE();
  } catch (const Error& error) {
    EXPECT_EQ(error.condition(), errors::notImplemented("").condition());
  }
}

TEST_F(Reuse, ANondeterministicCteGivesEachReferenceTheSameRows) {
  set(conf::kExchangeReuse.key, "false");
  EXPECT_EQ(run(R"(WITH drawn AS (SELECT id, rand() AS r FROM range(5000))
                   SELECT count(*) FROM drawn a JOIN drawn b USING (id, r)
                   WHERE r <= (SELECT max(r) FROM drawn))"),
            "5000");
}

TEST_F(Reuse, AChainOfDoublingCtesStaysSmall) {
  std::string sql = "WITH c0 AS (SELECT 1 AS n)";
  for (int i = 1; i <= 60; ++i) {
    sql += fmt::format(", c{0} AS (SELECT a.n + b.n - a.n AS n FROM c{1} a, c{1} b)", i, i - 1);
  }
  EXPECT_EQ(run(sql + " SELECT n FROM c60"), "1");
}

TEST_F(Reuse, EachLevelOfARecursionPrunesByItsOwnRows) {
  EXPECT_EQ(run(R"(WITH RECURSIVE walk(day, amount) AS (
                     SELECT 0L, -1L UNION ALL
                     SELECT s.day + 1, s.amount FROM walk w JOIN sales s ON s.day = w.day
                     WHERE w.day < 3 AND s.amount < 8)
                   SELECT * FROM walk)"),
            "0,-1;1,0;2,1;3,2");
}

TEST_F(Reuse, PruningSharesTheJoinsBroadcast) {
  set(conf::kRuntimeFilters.key, "false");
  measure(kStarJoin, "1000");
  EXPECT_TRUE(shows("dynamicpruningexpression"));
  EXPECT_TRUE(shows("SubqueryBroadcast"));
  EXPECT_EQ(daysRead(), 2);
  EXPECT_EQ(salesRead("partitions"), 2);
  const int numPrunedFiles = salesRead("files");

  set(conf::kPartitionPruning.key, "false");
  set(conf::kRuntimeFilters.key, "true");
  measure(kStarJoin, "1000");
  EXPECT_EQ(salesRead("partitions"), 8);
  EXPECT_EQ(salesRead("files"), 4 * numPrunedFiles);
}

TEST_F(Reuse, PruningWithoutABroadcastRunsItsOwnSubqueryOnlyIfAllowed) {
  set(conf::kRuntimeFilters.key, "false");
  set(conf::kAutoBroadcastJoinThreshold.key, "-1");
  measure(kStarJoin, "1000");
  EXPECT_EQ(salesRead("partitions"), 8);

  set(conf::kPruneWithBroadcastOnly.key, "false");
  measure(kStarJoin, "1000");
  EXPECT_EQ(salesRead("partitions"), 2);
  EXPECT_EQ(daysRead(), 4);
}

TEST_F(Reuse, PruningFollowsAKeyThroughUnionsAggregatesAndExpressions) {
  set(conf::kRuntimeFilters.key, "false");
  measure(R"(SELECT sum(n) FROM (SELECT concat('d', day) AS name, count(*) AS n
                                 FROM (FROM sales UNION ALL FROM sales) GROUP BY day) s
             LEFT SEMI JOIN (SELECT * FROM days WHERE day = 5) d ON s.name = d.name)",
          "1000");
  EXPECT_EQ(salesRead("partitions"), 2);
}

TEST_F(Reuse, PruningSparesTheRowsThatAJoinKeepsUnmatched) {
  measure("SELECT count(*) FROM sales s LEFT JOIN days d ON s.day = d.day AND d.shift = 1", "4000");
  measure("SELECT count(*) FROM sales s ANTI JOIN days d ON s.day = d.day AND d.shift = 1", "3000");
  EXPECT_FALSE(shows("dynamicpruning"));
}

TEST_F(Reuse, ABloomFilterDropsRowsBeforeAShuffle) {
  constexpr std::string_view kSql =
      "SELECT /*+ MERGE(d) */ count(*) FROM sales s JOIN days d ON item = d.day WHERE name = 'd3'";
  set(conf::kAutoBroadcastJoinThreshold.key, "-1");
  measure(kSql, "80");
  EXPECT_EQ(salesRead(), 4000);

  set(conf::kBloomFilterApplicationSideThreshold.key, "0");
  measure(kSql, "80");
  EXPECT_TRUE(shows("might_contain"));
  EXPECT_EQ(salesRead(), 80);

  for (const auto& [key, value] :
       {std::pair(conf::kBloomFilter.key, "false"), std::pair(conf::kMaxRuntimeFilters.key, "0"),
        std::pair(conf::kBloomFilterCreationSideThreshold.key, "0")}) {
    set(key, value);
    measure(kSql, "80");
    EXPECT_FALSE(shows("might_contain")) << key;
    run(fmt::format("RESET {}", key));
  }
}

TEST_F(Reuse, ExplainFormattedNumbersWhatIsReused) {
  plan_ = run(fmt::format("EXPLAIN FORMATTED {}", kStarJoin));
  EXPECT_TRUE(shows("(1) Scan parquet spark_catalog.default.sales\nOutput [1]: [day#"));
  EXPECT_TRUE(shows("(2) ReusedExchange [Reuses operator id: "));
  EXPECT_TRUE(shows("Join type: Inner\nJoin condition: None\n"));
  EXPECT_TRUE(shows("Subquery:1 Hosting operator id = 1 Hosting Expression = SubqueryBroadcast"));
}

}  // namespace
}  // namespace cerium
