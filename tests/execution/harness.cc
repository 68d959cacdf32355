#include "execution/harness.h"

namespace cerium::test {
namespace {

std::string describe(const std::vector<Value>& row) {
  std::string text;
  for (const Value& value : row) text += value.toString() + "|";
  return text;
}

}  // namespace

Value nthValue(const ColumnShape& shape, int64_t number) {
  const DataType& type = shape.type;
  const int64_t integer = (number - (shape.numDistinct / 2)) * shape.stride;
  if (type.isString()) {
    return Value::ofString(std::string(number % 3 * 9, 'x') + std::to_string(integer));
  }
  if (type.isFloatingPoint()) {
    return Value::ofFloating(type, number == 0 ? std::nan("") : static_cast<double>(integer) / 4);
  }
  if (type.is(TypeKind::kArray)) {
    return Value::ofNested(type, std::vector(1 + (number % 2), Value::ofLong(integer)));
  }
  return Value::ofInteger(type, integer);
}

Table randomTable(std::mt19937_64& random, const std::vector<ColumnShape>& shapes, size_t numRows) {
  Table table;
  for (const ColumnShape& shape : shapes) {
    table.columns.push_back(make<AttributeReference>("key", shape.type));
  }
  table.columns.push_back(make<AttributeReference>("number", kLongType));
  for (size_t row = 0; row < numRows; ++row) {
    std::vector<Value>& values = table.rows.emplace_back();
    for (const ColumnShape& shape : shapes) {
      values.push_back(std::bernoulli_distribution(shape.nullShare)(random)
                           ? Value::null(shape.type)
                           : nthValue(shape, static_cast<int64_t>(random() % shape.numDistinct)));
    }
    values.push_back(Value::ofLong(static_cast<int64_t>(row)));
  }
  return table;
}

ThreadPool& sharedThreads() {
  static ThreadPool threads(3);
  return threads;
}

std::unique_ptr<BatchStream> start(const SparkPlanPtr& plan, const MemoryTrackerPtr& memory) {
  return execute(plan, SqlConf(), sharedThreads(), memory);
}

Rows run(const SparkPlanPtr& plan) {
  const auto memory = std::make_shared<MemoryTracker>("test");
  Rows rows;
  {
    const std::unique_ptr<BatchStream> stream = start(plan, memory);
    while (const std::optional<Batch> batch = stream->next()) {
      EXPECT_LE(batch->numRows, kVectorSize);
      for (Row row = 0; row < batch->numRows; ++row) {
        std::vector<Value>& values = rows.emplace_back();
        for (const VectorPtr& column : batch->columns) values.push_back(column->valueAt(row));
      }
    }
  }
  EXPECT_EQ(memory->used(), 0U);
  return rows;
}

bool rowLess(const std::vector<Value>& left, const std::vector<Value>& right) {
  for (size_t i = 0; i < left.size(); ++i) {
    if (const auto order = compare(left[i], right[i]); order != 0) return order < 0;
  }
  return false;
}

testing::AssertionResult sameRowsInOrder(const Rows& actual, const Rows& expected) {
  if (actual.size() != expected.size()) {
    return testing::AssertionFailure() << actual.size() << " rows, not " << expected.size();
  }
  const auto [found, wanted] = std::ranges::mismatch(actual, expected);
  if (found == actual.end()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "Row " << found - actual.begin() << " is "
                                     << describe(*found) << ", not " << describe(*wanted);
}

testing::AssertionResult sameRows(Rows actual, Rows expected) {
  std::ranges::sort(actual, rowLess);
  std::ranges::sort(expected, rowLess);
  return sameRowsInOrder(actual, expected);
}

}  // namespace cerium::test
