#include <map>

#include "catalyst/expressions/function_call.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/plans/basic_operators.h"
#include "execution/aggregate/group_table.h"
#include "execution/harness.h"
#include "functions/function_registry.h"
#include "planner/spark_planner.h"

namespace cerium::test {
namespace {

/// Groups by all columns but the last, and takes the sum and the last value of that one.
void expectGroups(const Table& table) {
  const Expressions keys(table.columns.begin(), table.columns.end() - 1);
  Expressions outputs = keys;
  for (const std::string_view name : {"sum", "last"}) {
    const AggregateFunctionPtr function = builtinAggregate(name);
    Expressions arguments = {table.columns.back()};
    for (const Value& value : function->defaultArguments(1)) arguments.push_back(literal(value));
    outputs.push_back(make<Alias>(make<AggregateExpression>(function, arguments), name));
  }
  const PlanPtr plan = make<Aggregate>(
      keys, outputs,
      make<LocalRelation>(table.columns, makeLocalData(toSchema(table.columns), table.rows)));

  std::map<std::vector<Value>, std::pair<int64_t, int64_t>, decltype(&rowLess)> groups(rowLess);
  for (const auto& row : table.rows) {
    auto& [sum, last] = groups[{row.begin(), row.end() - 1}];
    last = row.back().asInt64();
    sum += last;
  }
  Rows expected;
  for (const auto& [key, values] : groups) {
    expected.emplace_back(key).append_range(
        std::array{Value::ofLong(values.first), Value::ofLong(values.second)});
  }
  const SqlConf conf;
  EXPECT_TRUE(sameRows(run(prepareForExecution(createSparkPlan(plan, conf), conf)), expected));
}

TEST(Aggregation, AgreesWithAMapForEveryKindOfKey) {
  const std::vector<std::vector<ColumnShape>> keyShapes = {
      {},
      {{kByteType, 20, 1, 0.1}},
      {{kLongType, 3000, int64_t{1} << 50}},
      {{kLongType, 3000, 1000, 0.0005}},
      {{kIntegerType, 50, 100'000}, {kDateType, 50, 100'000}},
      {{kStringType, 3000, 1, 0.1}},
      {{kDoubleType, 9}, {DataType::decimal(30, 2), 5, 1, 0.2}},
      {{DataType::array(kLongType), 40, 1, 0.1}}};
  std::mt19937_64 random(2);
  for (const auto& shapes : keyShapes) expectGroups(randomTable(random, shapes, 7000));
}

TEST(Aggregation, MergesTheStatesOfMorselsInOrder) {
  std::mt19937_64 random(3);
  expectGroups(randomTable(random, {{kIntegerType, 100}}, 200'000));
}

TEST(GroupTable, KeepsItsGroupsWhenTheKeysOutgrowEachMode) {
  GroupTable table({kLongType, kLongType}, nullptr);
  std::map<std::vector<Value>, GroupId, decltype(&rowLess)> expected(rowLess);
  std::mt19937_64 random(4);
  for (const ColumnShape& shape : std::vector<ColumnShape>{{kLongType, 10},
                                                           {kLongType, 40},
                                                           {kLongType, 40, 1 << 20},
                                                           {kLongType, 40, int64_t{1} << 40, 0.1},
                                                           {kLongType, 10}}) {
    const Table rows = randomTable(random, {shape, shape}, kVectorSize);
    const Batch batch = makeLocalData(toSchema(rows.columns), rows.rows)->front();
    std::array<GroupId, kVectorSize> groups{};
    table.findOrAdd(std::span(batch.columns).first(2), kVectorSize, groups.data());
    for (Row row = 0; row < kVectorSize; ++row) {
      const std::vector key = {rows.rows[row][0], rows.rows[row][1]};
      ASSERT_EQ(groups[row], expected.try_emplace(key, expected.size()).first->second);
    }
  }
}

TEST(GroupTable, FollowsAChangeOfDictionary) {
  GroupTable table({kStringType}, nullptr);
  const auto groupsOf = [&](const std::vector<Value>& entries) {
    const MutableVectorPtr key =
        Vector::makeDictionary(Vector::fromValues(kStringType, entries), 3);
    std::ranges::copy(std::array<Row, 3>{0, 1, 0}, key->mutableIndices());
    std::vector<GroupId> groups(3);
    table.findOrAdd(std::array<VectorPtr, 1>{key}, 3, groups.data());
    return groups;
  };
  const Value first = Value::ofString("first");
  const Value second = Value::ofString("second");
  EXPECT_EQ(groupsOf({first, second}), (std::vector<GroupId>{0, 1, 0}));
  EXPECT_EQ(groupsOf({second, Value::null(kStringType)}), (std::vector<GroupId>{1, 2, 1}));
  EXPECT_EQ(groupsOf({first, first}), (std::vector<GroupId>{0, 0, 0}));
}

}  // namespace
}  // namespace cerium::test
