#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <set>

#include "catalyst/expressions/arithmetic.h"
#include "catalyst/expressions/complex_type_extractors.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/predicates.h"
#include "sources/table/commit_retry.h"
#include "sources/table/file_filter.h"
#include "sources/table/row_positions.h"
#include "sources/table/truncated_bounds.h"
#include "sources/table/uuid.h"

namespace cerium {
namespace {

using namespace std::literals;
using enum Verdict;

std::set<uint64_t> setOf(const RowPositions& positions, uint64_t first = 0,
                         uint64_t last = UINT64_MAX) {
  std::set<uint64_t> rows;
  positions.forEachBetween(first, last, [&](uint64_t row) { rows.insert(row); });
  return rows;
}

/// Runs, sparse rows and dense ones, on both sides of 2^32.
RowPositions randomPositions(std::mt19937_64& random, std::set<uint64_t>& model) {
  RowPositions positions;
  for (uint64_t part = random() % 4; part > 0; --part) {
    const uint64_t start = ((random() % 3) << 32) + (random() % 100'000);
    const uint64_t spread = 1 + (random() % 3 * 4);
    for (uint64_t i = random() % 6000; i > 0; --i) {
      const uint64_t row = start + (i * spread) + (random() % spread);
      EXPECT_EQ(positions.add(row), model.insert(row).second);
    }
  }
  return positions;
}

TEST(RowPositions, AgreeWithASet) {
  for (int seed = 0; seed < 20; ++seed) {
    std::mt19937_64 random(seed);
    std::set<uint64_t> left;
    std::set<uint64_t> right;
    RowPositions positions = randomPositions(random, left);
    const RowPositions other = randomPositions(random, right);
    EXPECT_EQ(setOf(RowPositions::parse(positions.serialize()).value()), left);
    const uint64_t last = (uint64_t{1} << 32) + 50'000;
    EXPECT_EQ(setOf(positions, 50'000, last),
              std::set(left.lower_bound(50'000), left.upper_bound(last)));
    EXPECT_EQ(positions.intersects(other),
              std::ranges::any_of(right, [&](uint64_t row) { return left.contains(row); }));
    positions.addAll(other);
    left.insert_range(right);
    EXPECT_EQ(positions.size(), left.size());
    positions.removeAll(other);
    std::erase_if(left, [&](uint64_t row) { return right.contains(row); });
    EXPECT_EQ(setOf(positions), left);
  }
}

TEST(RowPositions, HaveThePortableForm) {
  constexpr auto kBytes =
      "\1\0\0\0\0\0\0\0"
      "\2\0\0\0"
      ":0\0\0"
      "\1\0\0\0"
      "\0\0\1\0"
      "\x10\0\0\0"
      "\3\0\7\0"sv;
  const RowPositions positions = RowPositions::parse(kBytes).value();
  EXPECT_EQ(setOf(positions), (std::set<uint64_t>{0x2'0000'0003, 0x2'0000'0007}));
  EXPECT_EQ(positions.serialize(), kBytes);
}

TEST(RowPositions, AreSoundOrRefusedAfterDamage) {
  for (int seed = 0; seed < 20; ++seed) {
    std::mt19937_64 random(seed);
    std::set<uint64_t> model;
    const std::string bytes = randomPositions(random, model).serialize();
    for (int trial = 0; trial < 20; ++trial) {
      EXPECT_FALSE(RowPositions::parse(std::string_view(bytes).substr(0, random() % bytes.size())));
      std::string damaged = bytes;
      damaged[random() % std::min<size_t>(bytes.size(), 60)] = static_cast<char>(random());
      if (const auto parsed = RowPositions::parse(damaged)) {
        uint64_t count = 0;
        parsed->forEach([&](uint64_t row) { count += parsed->contains(row) ? 1 : 0; });
        EXPECT_EQ(count, parsed->size());
      }
    }
  }
}

TEST(TruncatedBounds, StayBoundsAndValidText) {
  const auto bounds = [](const DataType& type, std::string bytes) {
    const Value value = Value::ofBytes(type, std::move(bytes));
    const std::optional<Value> upper = truncateUpperBound(value, 2);
    return truncateLowerBound(value, 2).asBytes() + " " + (upper ? upper->asBytes() : "none");
  };
  EXPECT_EQ(bounds(kStringType, "éé"), "éé éé");
  EXPECT_EQ(bounds(kStringType, "aéz"), "aé aê");
  EXPECT_EQ(bounds(kStringType, "a\uD7FFz"), "a\uD7FF a\uE000");
  EXPECT_EQ(bounds(kStringType, "a\U0010FFFFz"), "a\U0010FFFF b");
  EXPECT_EQ(bounds(kStringType, "a\xFF"), "a b");
  EXPECT_EQ(bounds(kStringType, "\xFF"), " none");
  EXPECT_EQ(bounds(kBinaryType, "a\xFFz"), "a\xFF b");
  EXPECT_EQ(bounds(kBinaryType, "\xFF\xFFz"), "\xFF\xFF none");
}

TEST(FileFilter, JudgesFieldsByTheirBoundsAndConstantsExactly) {
  const Attributes columns =
      toAttributes(Schema{{"s", DataType::structOf({{"x", kDoubleType}})}, {"p", kLongType}});
  const ExprPtr parity =
      make<BinaryArithmetic>(ArithmeticOp::kRemainder, columns[1], literal(Value::ofLong(2)));
  FileFilter filter(
      {make<BinaryComparison>(ComparisonOp::kLess, make<GetStructField>(columns[0], 0),
                              literal(Value::ofDouble(5))),
       equalTo(parity, literal(Value::ofLong(1)))});
  ASSERT_EQ(filter.fields().front().path, (NameParts{"s", "x"}));
  const auto verdict = [&](int64_t p, double lower, std::optional<int64_t> numNans) {
    const FileFilter::Constants constants = {{"p", Value::ofLong(p)}};
    const FieldSummary summary{Value::ofDouble(lower), Value::ofDouble(lower + 2), 9, 0, numNans};
    return filter.judge(&constants, [&](size_t) { return summary.range(); });
  };
  EXPECT_EQ(verdict(1, 0, 0), kAllRowsPass);
  EXPECT_EQ(verdict(1, 0, std::nullopt), kUnknown);
  EXPECT_EQ(verdict(1, 4, 0), kUnknown);
  EXPECT_EQ(verdict(1, 5, 1), kNoRowPasses);
  EXPECT_EQ(verdict(1, std::nan(""), 1), kUnknown);
  EXPECT_EQ(verdict(2, 0, 0), kNoRowPasses);
  EXPECT_EQ(filter.judge(nullptr, [](size_t) { return ValueRange{}; }), kUnknown);
}

TEST(CommitRetry, StopsAtSuccessOrWhenThePolicyRunsOut) {
  int64_t numAttempts = 0;
  const auto thirdWins = [&](int64_t number) { return (numAttempts = number + 1) == 3; };
  EXPECT_TRUE(retryWithBackoff({.maxRetries = 2, .minWait = 0ms}, thirdWins));
  EXPECT_FALSE(retryWithBackoff({.maxRetries = 1, .minWait = 0ms}, thirdWins));
  EXPECT_EQ(numAttempts, 2);
  EXPECT_FALSE(retryWithBackoff({.totalTime = 0ms}, thirdWins));
  EXPECT_EQ(numAttempts, 1);
}

TEST(Uuid, ParsesOnlyTheStandardText) {
  const Uuid uuid = Uuid::random();
  EXPECT_EQ(Uuid::parse(uuid.toString()), uuid);
  EXPECT_EQ(uuid.toString()[14], '4');
  EXPECT_EQ(Uuid::parse("F79C3E09-677C-4BBD-A479-3F349CB785E7")->bytes.front(), 0xF7);
  EXPECT_FALSE(Uuid::parse("f79c3e09-677c-4bbd-a479-3f349cb785eg"));
  EXPECT_FALSE(Uuid::parse("f79c3e090677c-4bbd-a479-3f349cb785e7"));
}

}  // namespace
}  // namespace cerium
