#include "execution/harness.h"
#include "planner/operators/basic_operators.h"
#include "planner/operators/limits.h"

namespace cerium::test {
namespace {

void expectStableSort(std::mt19937_64& random, const std::vector<ColumnShape>& shapes,
                      size_t numRows) {
  const Table table = randomTable(random, shapes, numRows);
  SortOrders orders;
  for (size_t key = 0; key < shapes.size(); ++key) {
    orders.push_back(make<SortOrder>(table.columns[key], static_cast<SortDirection>(random() % 2),
                                     static_cast<NullOrdering>(random() % 2)));
  }
  Rows expected = table.rows;
  std::ranges::stable_sort(expected, [&](const auto& left, const auto& right) {
    for (size_t key = 0; key < orders.size(); ++key) {
      const auto order = compare(left[key], right[key]);
      if (order == 0) continue;
      if (left[key].isNull() || right[key].isNull()) {
        return left[key].isNull() == (orders[key]->nullOrdering == NullOrdering::kNullsFirst);
      }
      return (order < 0) == (orders[key]->direction == SortDirection::kAscending);
    }
    return false;
  });
  ASSERT_TRUE(sameRowsInOrder(run(make<SortExec>(orders, true, table.scan())), expected))
      << formatAll(orders);

  const auto limit = static_cast<int64_t>(1 + (random() % 1200));
  const RowWindow window{limit, limit / 3};
  ASSERT_TRUE(sameRowsInOrder(run(make<TakeOrderedAndProjectExec>(
                                  window, orders, toExpressions(table.columns), table.scan())),
                              {expected.begin() + window.offset, expected.begin() + limit}));
}

TEST(Sort, IsStableForEveryKindOfKey) {
  const std::vector<ColumnShape> shapes = {{kByteType, 3, 1, 0.2},
                                           {kLongType, 7, int64_t{1} << 61},
                                           {kIntegerType, 1},
                                           {kStringType, 30, 1, 0.1},
                                           {kStringType, 2},
                                           {kDoubleType, 9, 1, 0.1},
                                           {kFloatType, 900},
                                           {DataType::decimal(30, 2), 5, 1, 0.2},
                                           {DataType::array(kLongType), 10, 1, 0.1}};
  std::mt19937_64 random(5);
  for (int round = 0; round < 25; ++round) {
    std::vector<ColumnShape> keys(1 + (random() % 4));
    for (ColumnShape& key : keys) key = shapes[random() % shapes.size()];
    expectStableSort(random, keys, 3000);
  }
}

TEST(Sort, IsStableAcrossMorselsAndRanges) {
  std::mt19937_64 random(6);
  expectStableSort(random, {{kIntegerType, 300, 1, 0.01}}, 140'000);
}

}  // namespace
}  // namespace cerium::test
