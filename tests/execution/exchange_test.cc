#include "base/condition.h"
#include "execution/harness.h"
#include "planner/operators/exchanges.h"
#include "planner/operators/limits.h"

namespace cerium::test {
namespace {

SparkPlanPtr millionsOfIds() {
  return make<RangeExec>(make<AttributeReference>("id", kLongType), 0, 4'000'000);
}

SparkPlanPtr requestedShuffle(const Partitioning& partitioning, const SparkPlanPtr& child) {
  return make<ShuffleExchangeExec>(partitioning, child, ShuffleOrigin::kRepartitionByNum);
}

TEST(ShuffleExchange, KeepsEveryRowUnderEachPartitioning) {
  using enum Partitioning::Kind;
  std::mt19937_64 random(4);
  const Table table = randomTable(random, {{kStringType, 500, 1, 0.1}}, 70'000);
  const ExprPtr key = table.columns.front();
  for (const Partitioning& partitioning :
       {Partitioning{kHash, {key}, 7}, Partitioning{kRange, {make<SortOrder>(key)}, 7},
        Partitioning{kRoundRobin, {}, 7}}) {
    EXPECT_TRUE(sameRows(run(requestedShuffle(partitioning, table.scan())), table.rows));
  }
  EXPECT_TRUE(
      sameRowsInOrder(run(requestedShuffle(Partitioning::single(), table.scan())), table.rows));
}

TEST(ShuffleExchange, ChargesItsRows) {
  const auto memory = std::make_shared<MemoryTracker>("test", nullptr, size_t{8} << 20);
  const auto stream = start(requestedShuffle(Partitioning::single(), millionsOfIds()), memory);
  EXPECT_EQ(conditionRaisedBy([&] { stream->next(); }), "UNABLE_TO_ACQUIRE_MEMORY");
}

TEST(Offset, DoesNotKeepTheRowsThatItSkips) {
  ThreadPool oneThread(1);
  const auto memory = std::make_shared<MemoryTracker>("test", nullptr, size_t{1} << 20);
  const auto stream =
      execute(make<CollectLimitExec>(RowWindow{.offset = 3'999'999}, millionsOfIds()), SqlConf(),
              oneThread, memory);
  const std::optional<Batch> batch = stream->next();
  ASSERT_TRUE(batch);
  EXPECT_EQ(batch->numRows, 1U);
  EXPECT_EQ(batch->columns.front()->valueAt(0).asInt64(), 3'999'999);
}

TEST(Scheduler, CutsBatchesToTheSetSize) {
  SqlConf conf;
  conf.set(conf::kMaxBatchRows.key, "3");
  const auto stream = execute(make<RangeExec>(make<AttributeReference>("id", kLongType), 0, 7),
                              conf, sharedThreads(), std::make_shared<MemoryTracker>("test"));
  std::vector<Row> sizes;
  while (const std::optional<Batch> batch = stream->next()) sizes.push_back(batch->numRows);
  EXPECT_EQ(sizes, (std::vector<Row>{3, 3, 1}));
}

}  // namespace
}  // namespace cerium::test
