#include "catalyst/expressions/predicates.h"
#include "execution/harness.h"
#include "planner/operators/joins.h"
#include "planner/preparation/preparation_rules.h"

namespace cerium::test {
namespace {

struct MergeCase {
  Table left;
  Table right;
  JoinType type{};
  bool nullSafe = false;
  /// Whether the left row's number must also be below the right row's.
  bool hasCondition = false;
  int numPartitions = 1;

  void expectSameRowsAsHashJoin() const {
    const JoinKeys keys{{left.columns.begin(), left.columns.end() - 1},
                        {right.columns.begin(), right.columns.end() - 1},
                        std::vector<uint8_t>(left.columns.size() - 1, nullSafe ? 1 : 0)};
    ExprPtr condition;
    if (hasCondition) {
      condition =
          make<BinaryComparison>(ComparisonOp::kLess, left.columns.back(), right.columns.back());
    }
    AttributePtr exists;
    if (type == JoinType::kExistence) exists = make<AttributeReference>("exists", kBooleanType);

    SqlConf conf;
    conf.set(conf::kShufflePartitions.key, std::to_string(numPartitions));
    const SparkPlanPtr merge = ensureRequirements(conf).apply(
        make<SortMergeJoinExec>(keys, type, condition, exists, left.scan(), right.scan()));
    const SparkPlanPtr hash = make<ShuffledHashJoinExec>(keys, type, BuildSide::kRight, condition,
                                                         exists, left.scan(), right.scan());
    EXPECT_TRUE(sameRows(run(merge), run(hash))) << merge->treeString();
  }
};

constexpr std::array kMergedTypes = {
    JoinType::kInner,    JoinType::kLeftOuter, JoinType::kRightOuter, JoinType::kFullOuter,
    JoinType::kLeftSemi, JoinType::kLeftAnti,  JoinType::kExistence};

TEST(MergeJoin, AgreesWithTheHashJoinForEveryTypeAndKey) {
  const std::vector<std::vector<ColumnShape>> keyShapes = {
      {{kIntegerType, 60, 1, 0.1}},
      {{kShortType, 5, 1, 0.2}, {kDateType, 9, 1000, 0.2}},
      {{kStringType, 60, 1, 0.1}},
      {{kDoubleType, 9}, {DataType::decimal(30, 2), 5, 1, 0.2}},
      {{DataType::array(kLongType), 40, 1, 0.1}}};
  std::mt19937_64 random(2);
  const auto size = [&] { return random() % 8 == 0 ? 0 : random() % 150; };
  for (const auto& shapes : keyShapes) {
    for (const JoinType type : kMergedTypes) {
      for (int round = 0; round < 4; ++round) {
        const MergeCase join{randomTable(random, shapes, size()),
                             randomTable(random, shapes, size()),
                             type,
                             round / 2 == 1,
                             round % 2 == 1,
                             1 + static_cast<int>(random() % 5)};
        join.expectSameRowsAsHashJoin();
      }
    }
  }
}

TEST(MergeJoin, GoesOnWithinAGroupThatFillsManyBatches) {
  std::mt19937_64 random(3);
  const ColumnShape shape{kLongType, 2, 1, 0.1};
  for (const JoinType type : kMergedTypes) {
    for (const bool hasCondition : {false, true}) {
      const Table few = randomTable(random, {shape}, 6);
      const Table many = randomTable(random, {shape}, 5000);
      MergeCase{few, many, type, false, hasCondition}.expectSameRowsAsHashJoin();
      MergeCase{many, few, type, false, hasCondition}.expectSameRowsAsHashJoin();
    }
  }
}

}  // namespace
}  // namespace cerium::test
