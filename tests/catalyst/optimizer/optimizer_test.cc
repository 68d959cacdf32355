// Estimates, and the choices that follow from them, over a shop's tables.

#include "catalyst/optimizer/optimizer.h"

#include <fmt/format.h>

#include "base/hash.h"
#include "catalyst/estimation/stats_estimator.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/cte.h"
#include "catalyst/plans/relations.h"
#include "catalyst/support/plan_test.h"

namespace cerium {
namespace {

/// Integer columns whose values are spread evenly from 0. Two with as many values are equal.
class EvenTable final : public FileRelation {
 public:
  using Columns = std::vector<std::pair<std::string, int>>;

  EvenTable(double rows, Columns columns) : rows_(rows), columns_(std::move(columns)) {
    for (const auto& [name, values] : columns_) schema_.push_back({name, kIntegerType});
  }

  std::string formatName() const override { return "even"; }
  const std::vector<std::string>& rootPaths() const override { return paths_; }
  const Schema& schema() const override { return schema_; }
  std::unique_ptr<Scan> newScan(ScanRequest) const override { return nullptr; }
  std::optional<double> rowCount() const override { return rows_; }
  double sizeInBytes() const override { return rows_; }
  bool operator==(const FileRelation& other) const override { return this == &other; }
  uint64_t hash() const override { return 0; }

  ColumnStat columnStat(size_t column) const override {
    const int values = columns_[column].second;
    return {.distinctCount = values, .min = Value::ofInt(0), .max = Value::ofInt(values - 1)};
  }

  VectorPtr sample(size_t column) const override {
    const int numValues = columns_[column].second;
    std::vector<Value> values;
    for (uint64_t row = 1; row <= 4000; ++row) {
      values.push_back(Value::ofInt(static_cast<int>(mixBits(row * numValues) / 64 % numValues)));
    }
    return Vector::fromValues(kIntegerType, values);
  }

 private:
  double rows_;
  Columns columns_;
  Schema schema_;
  std::vector<std::string> paths_;
};

class Shop : public testing::Test {
 protected:
  Shop() {
    add("sales", 10e6, {{"item", 100'000}, {"buyer", 1'000'000}, {"shop", 50}, {"units", 20}});
    add("items", 100e3, {{"i_id", 100'000}, {"brand", 1000}, {"color", 10}, {"shade", 10}});
    add("buyers", 1e6, {{"b_id", 1'000'000}, {"town", 500}});
    add("visits", 30e6, {{"visitor", 1'000'000}, {"hour", 24}});
    conf_.set(conf::kPlanValidation.key, "true");
  }

  void add(const std::string& name, double rows, EvenTable::Columns columns) {
    const auto table = std::make_shared<EvenTable>(rows, std::move(columns));
    catalog_.addTable(name,
                      make<LogicalRelation>(toAttributes(table->schema()), table, NameParts{name}));
  }

  PlanPtr optimize(std::string_view sql) {
    return Optimizer(conf_).execute(analyze(catalog_, sql, conf_));
  }

  void expectRows(std::string_view sql, double expected) {
    EXPECT_NEAR(StatsEstimator().estimate(optimize(sql)).rowCount, expected, expected * 0.3) << sql;
  }

  /// The joins and aggregates of the optimized plan: `group(((a Inner b) LeftSemi c))`.
  std::string shape(std::string_view sql) { return shapeOf(*optimize(sql)); }

  static std::string shapeOf(const LogicalPlan& plan) {
    if (const auto* table = plan.as<LogicalRelation>()) return table->tableName.back();
    const std::string first = shapeOf(*plan.children().front());
    if (const auto* join = plan.as<Join>()) {
      return fmt::format("({} {} {})", first, toString(join->joinType), shapeOf(*join->right));
    }
    return plan.is<Aggregate>() ? "group(" + first + ")" : first;
  }

  TestCatalog catalog_{""};
  SqlConf conf_;
};

TEST_F(Shop, TheSampleShowsCorrelatedColumnsAndAnyFunction) {
  expectRows("SELECT * FROM items WHERE color = 1 AND shade = 1", 10'000);
  expectRows("SELECT * FROM items WHERE brand % 4 = 1", 25'000);
}

TEST_F(Shop, RangesAndDistinctCountsServeWhereTheSampleHasFewHits) {
  expectRows("SELECT * FROM sales WHERE buyer = 77", 10);
  expectRows("SELECT * FROM sales WHERE buyer BETWEEN 5000 AND 5019", 200);
}

TEST_F(Shop, AnErrorInTheSampleIsNotRaised) {
  EXPECT_NO_THROW(StatsEstimator().estimate(optimize("SELECT * FROM items WHERE 9 % color = 1")));
}

TEST_F(Shop, AJoinKeepsTheShareOfRowsThatEachSideKeeps) {
  expectRows("SELECT * FROM sales, items WHERE item = i_id AND color = 1 AND units = 1", 50'000);
  expectRows("SELECT * FROM sales WHERE item IN (SELECT i_id FROM items WHERE color = 1)", 1e6);
  expectRows("SELECT * FROM sales ANTI JOIN items ON item = i_id AND color < 5", 5e6);
}

TEST_F(Shop, AnEqualityThatFollowsFromOthersCountsOnce) {
  expectRows(
      "SELECT * FROM sales, buyers, visits WHERE buyer = b_id AND b_id = visitor AND visitor = "
      "buyer",
      300e6);
}

TEST_F(Shop, AKeyDeterminesTheOtherColumnsOfItsTable) {
  expectRows("SELECT DISTINCT i_id, brand FROM sales, items WHERE item = i_id", 100'000);
  expectRows("SELECT DISTINCT shop, units FROM sales", 1000);
}

TEST_F(Shop, TheSelectiveJoinComesFirst) {
  constexpr std::string_view kSql =
      "SELECT town FROM buyers, sales, items WHERE b_id = buyer AND item = i_id AND brand = 7";
  EXPECT_EQ(shape(kSql), "(buyers Inner (sales Inner items))");
  conf_.set(conf::kJoinReorderEnabled.key, "false");
  EXPECT_EQ(shape(kSql), "((buyers Inner sales) Inner items)");
}

TEST_F(Shop, AKeyThatCanThrowKeepsItsInputs) {
  EXPECT_EQ(shape("SELECT town FROM buyers JOIN sales ON b_id = buyer "
                  "JOIN items ON 9 % item = i_id AND brand = 7"),
            "((buyers Inner sales) Inner items)");
}

TEST_F(Shop, SemiJoinsArePlacedByCost) {
  EXPECT_EQ(shape("SELECT units FROM sales, items WHERE item = i_id AND brand = 7 "
                  "AND EXISTS (SELECT * FROM visits WHERE visitor = buyer)"),
            "((sales Inner items) LeftSemi visits)");
  EXPECT_EQ(shape("SELECT units FROM sales, buyers WHERE buyer = b_id AND b_id IN "
                  "(SELECT visitor FROM visits GROUP BY visitor HAVING count(*) > 100)"),
            "(sales Inner (buyers LeftSemi group(visits)))");
}

TEST_F(Shop, MoreJoinsThanCanBeSearchedAllKeepTheirKeys) {
  std::string sql = "SELECT units FROM sales";
  for (int i = 0; i < 20; ++i) sql += fmt::format(" JOIN items i{0} ON i{0}.i_id = item", i);
  const auto joins = optimize(sql)->collect<Join>();
  EXPECT_EQ(joins.size(), 20);
  for (const Ptr<Join>& join : joins) EXPECT_TRUE(join->condition);
}

TEST_F(Shop, TheManySideIsGroupedFirstIfThatIsSafeAndPays) {
  const auto grouped = [&](std::string_view call, std::string_view condition) {
    return shape(
        fmt::format("SELECT town, {} FROM buyers LEFT JOIN visits ON b_id = visitor "
                    "WHERE {} GROUP BY town",
                    call, condition));
  };
  EXPECT_EQ(grouped("count(hour)", "true"), "group((buyers LeftOuter group(visits)))");
  EXPECT_EQ(grouped("count(hour)", "town = 1"), "group((buyers LeftOuter visits))");
  EXPECT_EQ(grouped("count(*)", "true"), "group((buyers LeftOuter visits))");
  EXPECT_EQ(grouped("max(9 % hour)", "true"), "group((buyers LeftOuter visits))");
  EXPECT_EQ(grouped("count(DISTINCT hour)", "true"), "group((buyers LeftOuter visits))");
}

TEST_F(Shop, OnlyRulesThatCorrectnessDoesNotNeedCanBeExcluded) {
  conf_.set(conf::kExcludedRules.key,
            "org.apache.spark.sql.catalyst.optimizer.ConstantFolding, EliminateSubqueryAliases");
  expectPlan(*optimize("SELECT town + (1 + 2) AS n FROM buyers b LIMIT 1 + 1"), R"(
      GlobalLimit 2
      +- LocalLimit 2
         +- Project [(town#1 + (1 + 2)) AS n#2]
            +- Relation buyers[b_id#3,town#1] even)");
}

TEST_F(Shop, NamingARuleThatCannotBeExcludedWarnsAndLeavesItOn) {
  conf_.set(conf::kExcludedRules.key, "ReplaceDistinctWithAggregate, CollapseProject");
  testing::internal::CaptureStderr();
  const std::string optimized = shape("SELECT DISTINCT town FROM buyers");
  const std::string warnings = testing::internal::GetCapturedStderr();
  EXPECT_EQ(optimized, "group(buyers)");
  EXPECT_TRUE(warnings.starts_with("WARN ") && warnings.contains("ReplaceDistinctWithAggregate"))
      << warnings;
  EXPECT_FALSE(warnings.contains("CollapseProject")) << warnings;
}

TEST_F(Shop, ACteThatAggregatesFilesIsSharedUnlessReuseIsOff) {
  const auto isShared = [&](std::string_view definition) {
    return optimize(fmt::format("WITH c AS ({}) FROM c UNION ALL FROM c", definition))
        ->is<WithCTE>();
  };
  constexpr std::string_view kGrouped = "SELECT shop, sum(units) FROM sales GROUP BY shop";
  EXPECT_TRUE(isShared(kGrouped));
  EXPECT_FALSE(isShared("SELECT shop FROM sales"));
  EXPECT_FALSE(isShared("SELECT sum(id) FROM range(9)"));
  conf_.set(conf::kExchangeReuse.key, "false");
  EXPECT_FALSE(isShared(kGrouped));
}

TEST_F(Shop, AChainOfAliasesDoesNotGrowExponentially) {
  std::string sql = "SELECT town FROM buyers";
  for (int i = 0; i < 40; ++i) sql = fmt::format("SELECT town + town AS town FROM ({})", sql);
  EXPECT_LT(optimize("SELECT * FROM (" + sql + ") WHERE town > 0")->treeString().size(), 100'000);
}

}  // namespace
}  // namespace cerium
