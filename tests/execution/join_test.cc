#include "catalyst/expressions/predicates.h"
#include "execution/harness.h"
#include "execution/join/runtime_filters.h"
#include "planner/operators/joins.h"

namespace cerium::test {
namespace {

struct JoinCase {
  Table left;
  Table right;
  JoinType type{};
  bool nullSafe = false;
  /// Whether the left row's number must also be below the right row's.
  bool hasCondition = false;

  size_t numKeys() const { return left.columns.size() - 1; }

  SparkPlanPtr plan(BuildSide side) const {
    const JoinKeys keys{{left.columns.begin(), left.columns.end() - 1},
                        {right.columns.begin(), right.columns.end() - 1},
                        std::vector<uint8_t>(numKeys(), nullSafe ? 1 : 0)};
    ExprPtr condition;
    if (hasCondition) {
      condition =
          make<BinaryComparison>(ComparisonOp::kLess, left.columns.back(), right.columns.back());
    }
    AttributePtr exists;
    if (type == JoinType::kExistence) exists = make<AttributeReference>("exists", kBooleanType);
    return make<ShuffledHashJoinExec>(keys, type, side, condition, exists, left.scan(),
                                      right.scan());
  }

  bool matches(const std::vector<Value>& leftRow, const std::vector<Value>& rightRow) const {
    for (size_t key = 0; key < numKeys(); ++key) {
      if (leftRow[key].isNull() && !nullSafe) return false;
      if (compare(leftRow[key], rightRow[key]) != 0) return false;
    }
    return !hasCondition || compare(leftRow.back(), rightRow.back()) < 0;
  }

  Rows expected() const {
    Rows rows;
    const auto add = [&](const std::vector<Value>& first, const std::vector<Value>& second) {
      rows.emplace_back(first).append_range(second);
    };
    std::vector<Value> nulls;
    for (const AttributePtr& column : left.columns) nulls.push_back(Value::null(column->type));

    std::vector<bool> rightMatched(right.rows.size());
    for (const auto& leftRow : left.rows) {
      bool matched = false;
      for (size_t i = 0; i < right.rows.size(); ++i) {
        if (!matches(leftRow, right.rows[i])) continue;
        matched = rightMatched[i] = true;
        if (!isLeftExistence(type)) add(leftRow, right.rows[i]);
      }
      if (type == JoinType::kExistence) add(leftRow, {Value::ofBoolean(matched)});
      if (type == (matched ? JoinType::kLeftSemi : JoinType::kLeftAnti)) add(leftRow, {});
      if (!matched && (type == JoinType::kLeftOuter || type == JoinType::kFullOuter)) {
        add(leftRow, nulls);
      }
    }
    if (type == JoinType::kRightOuter || type == JoinType::kFullOuter) {
      for (size_t i = 0; i < right.rows.size(); ++i) {
        if (!rightMatched[i]) add(nulls, right.rows[i]);
      }
    }
    return rows;
  }
};

TEST(Join, AgreesWithANestedLoopForEveryTypeSideAndIndex) {
  const std::vector<std::vector<ColumnShape>> keyShapes = {
      {},
      {{kIntegerType, 60, 1, 0.1}},
      {{kLongType, 5000, 100}},
      {{kLongType, 60, int64_t{1} << 57, 0.1}},
      {{kShortType, 5}, {kDateType, 9, 1000, 0.1}},
      {{kLongType, 8, int64_t{1} << 40}, {kLongType, 8, int64_t{1} << 40}},
      {{kStringType, 60, 1, 0.1}},
      {{kDoubleType, 9}, {DataType::decimal(30, 2), 5, 1, 0.2}},
      {{DataType::array(kLongType), 40, 1, 0.1}}};
  std::mt19937_64 random(1);
  for (const auto& shapes : keyShapes) {
    for (const JoinType type :
         {JoinType::kInner, JoinType::kLeftOuter, JoinType::kRightOuter, JoinType::kFullOuter,
          JoinType::kLeftSemi, JoinType::kLeftAnti, JoinType::kExistence}) {
      for (int round = 0; round < 4; ++round) {
        const auto size = [&] { return random() % 8 == 0 ? 0 : random() % 120; };
        const JoinCase join{randomTable(random, shapes, size()),
                            randomTable(random, shapes, size()), type, round / 2 == 1,
                            round % 2 == 1};
        const Rows expected = join.expected();
        for (const BuildSide side : {BuildSide::kLeft, BuildSide::kRight}) {
          ASSERT_TRUE(sameRows(run(join.plan(side)), expected)) << join.plan(side)->treeString();
        }
      }
    }
  }
}

TEST(Join, BuildsALargeTableOnSeveralThreads) {
  for (const int64_t stride : {int64_t{1}, int64_t{50}, int64_t{1} << 40}) {
    std::mt19937_64 random(stride);
    const ColumnShape shape{kLongType, 30'000, stride};
    const JoinCase join{randomTable(random, {shape}, 8), randomTable(random, {shape}, 80'000),
                        JoinType::kInner};
    EXPECT_TRUE(sameRows(run(join.plan(BuildSide::kRight)), join.expected())) << stride;
  }
}

TEST(RuntimeFilter, PassesEveryBuildKeyAndFewOthers) {
  constexpr Row kNumKeys = 5000;
  for (const ColumnShape& shape : std::vector<ColumnShape>{
           {kIntegerType, 0, 3}, {kLongType, 0, int64_t{1} << 40}, {kStringType}}) {
    std::vector<Value> all;
    std::vector<Value> even;
    for (Row i = 0; i < 2 * kNumKeys; ++i) {
      all.push_back(nthValue(shape, i));
      if (i % 2 == 0) even.push_back(all.back());
    }
    all.push_back(Value::null(shape.type));
    const VectorPtr keys = Vector::fromValues(shape.type, even);
    std::optional<IntegerRange> range;
    if (isIntegerKey(shape.type)) range = IntegerRange::of(*keys, 0, kNumKeys);
    const auto filter = makeRuntimeFilter(keys, kNumKeys, range, sharedThreads(), nullptr);

    std::vector<Row> passed(all.size());
    passed.resize(filter->select(*Vector::fromValues(shape.type, all), Selection::all(all.size()),
                                 passed.data()));
    EXPECT_EQ(std::ranges::count_if(passed, [](Row row) { return row % 2 == 0; }), kNumKeys);
    EXPECT_LT(passed.size(), kNumKeys + (kNumKeys / 25));
  }
}

}  // namespace
}  // namespace cerium::test
