#include <thread>

#include "execution/harness.h"
#include "planner/operators/basic_operators.h"
#include "planner/operators/joins.h"
#include "planner/operators/limits.h"

namespace cerium::test {
namespace {

constexpr int64_t kEndless = int64_t{1} << 60;

SparkPlanPtr range(int64_t start, int64_t end) {
  return make<RangeExec>(make<AttributeReference>("id", kLongType, false), start, end);
}

SparkPlanPtr sorted(const SparkPlanPtr& plan) {
  return make<SortExec>(SortOrders{make<SortOrder>(plan->output().front())}, true, plan);
}

std::string conditionOf(BatchStream& stream) {
  try {
    while (stream.next()) {
    }
  } catch (const Error& error) {
    return error.condition();
  }
  return "no error";
}

TEST(Scheduler, KeepsTheOrderOfMorselsAndOfUnionInputsWhilePausing) {
  constexpr int64_t kEnd = 9'000'000;
  const auto stream =
      start(make<UnionExec>(SparkPlans{range(0, 10), range(0, 0), range(10, kEnd)}));
  int64_t next = 0;
  while (const std::optional<Batch> batch = stream->next()) {
    if (next == 10) std::this_thread::sleep_for(std::chrono::milliseconds(50));
    ASSERT_EQ(batch->columns.front()->values<int64_t>()[0], next);
    next += batch->numRows;
  }
  EXPECT_EQ(next, kEnd);
}

TEST(Scheduler, StopsAnEndlessInputOnceALimitIsMet) {
  const Rows rows = run(make<CollectLimitExec>(RowWindow{300'002, 300'000}, range(0, kEndless)));
  EXPECT_TRUE(sameRowsInOrder(rows, {{Value::ofLong(300'000)}, {Value::ofLong(300'001)}}));
}

TEST(Scheduler, RunsOtherQueriesWhileOneWaitsForItsReader) {
  const auto waiting = start(range(0, kEndless));
  ASSERT_TRUE(waiting->next());
  EXPECT_EQ(run(sorted(range(0, 100'000))).size(), 100'000U);
}

TEST(Scheduler, CancelsFromAnotherThread) {
  const auto stream =
      start(make<BroadcastNestedLoopJoinExec>(JoinKeys{}, JoinType::kLeftAnti, BuildSide::kRight,
                                              nullptr, nullptr, range(0, kEndless), range(0, 1)));
  const std::jthread canceller([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    stream->cancel();
  });
  EXPECT_EQ(conditionOf(*stream), "OPERATION_CANCELED");
}

TEST(Scheduler, FailsPastTheMemoryLimitAndGivesEverythingBack) {
  const auto memory = std::make_shared<MemoryTracker>("test", nullptr, size_t{8} << 20);
  EXPECT_EQ(conditionOf(*start(sorted(range(0, kEndless)), memory)), "UNABLE_TO_ACQUIRE_MEMORY");
  EXPECT_EQ(memory->used(), 0U);
}

TEST(Scheduler, ChargesAResultThatOutrunsItsReader) {
  const auto memory = std::make_shared<MemoryTracker>("test", nullptr, size_t{8} << 20);
  const auto stream =
      start(make<BroadcastNestedLoopJoinExec>(JoinKeys{}, JoinType::kInner, BuildSide::kRight,
                                              nullptr, nullptr, range(0, 2000), range(0, 100'000)),
            memory);
  const auto readSlowly = [&] {
    while (stream->next()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  };
  EXPECT_THROW(readSlowly(), Error);
  EXPECT_LE(memory->peak(), memory->limit());
}

}  // namespace
}  // namespace cerium::test
