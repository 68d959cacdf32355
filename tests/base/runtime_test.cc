#include <gtest/gtest.h>

#include "base/condition.h"
#include "base/fallible.h"
#include "base/large_stack.h"
#include "base/memory.h"
#include "base/thread_pool.h"

namespace cerium {
namespace {

Origin originOf(std::string text, std::string_view fragment) {
  const auto start = static_cast<uint32_t>(text.find(fragment));
  return {std::make_shared<const std::string>(std::move(text)), start,
          start + static_cast<uint32_t>(fragment.size())};
}

TEST(Origin, CountsCharactersAndNotBytes) {
  EXPECT_EQ(originOf("SELECT\n'é' + bad, 1", "bad").summary(),
            "== SQL (line 2, position 7) ==\n'é' + bad, 1\n      ^^^");
}

TEST(Origin, ShowsOnlyPartOfALongLine) {
  const std::string padding(100'000, 'x');
  const std::string summary = originOf(padding + " bad " + padding, "bad").summary();
  EXPECT_LT(summary.size(), 1000);
  EXPECT_TRUE(summary.contains(" bad "));
}

TEST(Error, KeepsItsFirstPlace) {
  const Error error = errors::cancelled().at(originOf("a + b", "b")).at(originOf("a + b", "a + b"));
  EXPECT_EQ(error.origin().fragment(), "b");
  EXPECT_TRUE(std::string_view(error.what()).starts_with("[OPERATION_CANCELED] "));
}

TEST(Fallible, MakesItsErrorOnlyWhenRaised) {
  int numMade = 0;
  const Fallible<int> failed = failure([&numMade] {
    ++numMade;
    return errors::cancelled();
  });
  EXPECT_EQ(numMade, 0);
  EXPECT_EQ(conditionRaisedBy([&] { valueOrThrow(failed); }), "OPERATION_CANCELED");
  EXPECT_EQ(valueOrThrow(Fallible<int>(7)), 7);
}

TEST(MemoryTracker, ChargesNothingPastAnAncestorsLimit) {
  const auto engine = std::make_shared<MemoryTracker>("engine", nullptr, 100);
  const auto query = std::make_shared<MemoryTracker>("query", engine);
  {
    Reservation reservation(query, 60);
    EXPECT_EQ(conditionRaisedBy([&] { reservation.grow(41); }), "UNABLE_TO_ACQUIRE_MEMORY");
    EXPECT_EQ(query->used(), 60);
    reservation.grow(40);
    EXPECT_EQ(engine->used(), 100);
  }
  EXPECT_EQ(engine->used(), 0);
  EXPECT_EQ(engine->peak(), 100);
}

TEST(TrackedArray, KeepsItsElementsAndZeroesNewOnes) {
  const auto tracker = std::make_shared<MemoryTracker>("test");
  {
    TrackedArray<int> array(tracker, 2);
    array[0] = array[1] = 7;
    array.resize(1);
    array.resize(1000);
    EXPECT_EQ(std::accumulate(array.begin(), array.end(), 0), 7);
    EXPECT_EQ(tracker->used(), 1000 * sizeof(int));
  }
  EXPECT_EQ(tracker->used(), 0);
}

TEST(ThreadPool, VisitsEachIndexOnceEvenWhenNested) {
  ThreadPool pool(3);
  std::vector<std::atomic<int>> visits(400);
  pool.parallelFor(20, [&](size_t outer) {
    pool.parallelFor(20, [&](size_t inner) { ++visits[(20 * outer) + inner]; });
  });
  EXPECT_EQ(std::count(visits.begin(), visits.end(), 1), 400);
}

TEST(ThreadPool, PassesAnErrorToTheCaller) {
  ThreadPool pool(2);
  const auto body = [](size_t index) { require(index != 5, "The sixth fails"); };
  EXPECT_EQ(conditionRaisedBy([&] { pool.parallelFor(10, body); }), "INTERNAL_ERROR");
}

TEST(ThreadPool, RunsWhatIsLeftBeforeItEnds) {
  std::atomic<int> numRun = 0;
  {
    ThreadPool pool(2);
    for (int i = 0; i < 100; ++i) pool.submit([&] { ++numRun; });
  }
  EXPECT_EQ(numRun, 100);
}

int depthOfRecursion(int remaining) {
  std::array<volatile char, 1024> frame{};
  return remaining == 0 ? frame[0] : 1 + depthOfRecursion(remaining - 1);
}

TEST(LargeStack, HoldsTheDeepestTreeAndPassesErrorsOn) {
  runOnLargeStack([] { EXPECT_EQ(depthOfRecursion(kMaxDepth), kMaxDepth); });
  EXPECT_EQ(conditionRaisedBy([] { runOnLargeStack([] { throw errors::cancelled(); }); }),
            "OPERATION_CANCELED");
}

}  // namespace
}  // namespace cerium
