#include "functions/cast/cast.h"

#include <gtest/gtest.h>

#include "base/condition.h"
#include "vector/random_vectors.h"

namespace cerium {
namespace {

using enum EvalMode;

const DataType kMoney = DataType::decimal(7, 2);
const DataType kWide = DataType::decimal(38, 10);
const DataType kSeconds = DataType::dayTimeInterval(IntervalField::kSecond);
const DataType kYears = DataType::yearMonthInterval(IntervalField::kYear, IntervalField::kYear);

VectorPtr cast(const VectorPtr& vector, const Selection& rows, const DataType& to, EvalMode mode) {
  return makeCastKernel(vector->type(), to, {mode, "+02:00"})->apply({&vector, 1}, rows);
}

Value cast(const Value& value, const DataType& to, EvalMode mode = kAnsi) {
  return cast(Vector::fromValues(value.type(), {&value, 1}), Selection::all(1), to, mode)
      ->valueAt(0);
}

/// The result as text, or the condition of the error.
std::string outcome(const Value& value, const DataType& to, EvalMode mode) {
  try {
    const Value text = cast(cast(value, to, mode), kStringType);
    return text.isNull() ? "NULL" : text.asBytes();
  } catch (const Error& error) {
    return error.condition();
  }
}

struct Example {
  DataType from;
  std::string text;
  DataType to;
  std::string ansi;
  /// Empty if it is the same.
  std::string legacy;
};

TEST(Cast, EdgeValues) {
  const std::string overflow = "CAST_OVERFLOW";
  const std::string invalid = "CAST_INVALID_INPUT";
  const std::string outOfRange = "NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION";
  const std::vector<Example> examples{
      {kIntegerType, "300", kByteType, overflow, "44"},
      {kLongType, "-2147483648", kIntegerType, "-2147483648"},
      {kLongType, "9223372036854775807", kWide, "9223372036854775807.0000000000"},
      {kIntegerType, "100000", kMoney, outOfRange, "NULL"},
      {kDoubleType, "-2.9", kIntegerType, "-2"},
      {kDoubleType, "1e20", kIntegerType, overflow, "2147483647"},
      {kDoubleType, "NaN", kLongType, overflow, "0"},
      {kDoubleType, "NaN", kMoney, "NULL"},
      {kDoubleType, "NaN", kTimestampType, invalid, "NULL"},
      {kDoubleType, "1.005", kMoney, "1.01"},
      {kWide, "99999.995", kMoney, outOfRange, "NULL"},
      {kWide, "-0.125", kMoney, "-0.13"},
      {kMoney, "-1.99", kShortType, "-1"},
      {kMoney, "0.1", kDoubleType, "0.1"},
      {kWide, "0", kStringType, "0.0000000000", "0E-10"},
      {kStringType, " 12\t", kIntegerType, "12"},
      {kStringType, "1.9", kIntegerType, invalid, "1"},
      {kStringType, "128", kByteType, invalid, "NULL"},
      {kStringType, "-inf", kFloatType, "-Infinity"},
      {kStringType, "1e38", kMoney, "NUMERIC_OUT_OF_SUPPORTED_RANGE", "NULL"},
      {kStringType, "Yes", kBooleanType, "true"},
      {kStringType, "2020-2", kDateType, "2020-02-01"},
      {kStringType, "2021-02-29", kDateType, invalid, "NULL"},
      {kStringType, "1-2", kYears, "INVALID_INTERVAL_FORMAT.UNMATCHED_FORMAT_STRING"},
      {kTimestampType, "1969-12-31 23:59:59.5Z", kLongType, "-1"},
      {kTimestampType, "2020-01-01 23:00:00Z", kDateType, "2020-01-02"},
      {kDateType, "1970-01-01", kTimestampNtzType, "1970-01-01 00:00:00"},
      {DataType::dayTimeInterval(), "0 0:1:1.5", kSeconds, "INTERVAL '61.5' SECOND"},
      {kSeconds, "1.255", kMoney, "1.26"},
      {kMoney, "1.5", kSeconds, "INTERVAL '01.5' SECOND"},
      {kLongType, "178956971", kYears, overflow},
  };
  for (const auto& [from, text, to, ansi, legacy] : examples) {
    SCOPED_TRACE(from.sql() + " " + text + " to " + to.sql());
    const Value value = cast(Value::ofString(text), from);
    EXPECT_EQ(outcome(value, to, kAnsi), ansi);
    EXPECT_EQ(outcome(value, to, kLegacy), legacy.empty() ? ansi : legacy);
    EXPECT_EQ(outcome(value, to, kTry), ansi.contains('_') ? "NULL" : ansi);
  }
}

TEST(Cast, AMissingCastSuggestsAWayOut) {
  EXPECT_EQ(checkCast(kIntegerType, kBinaryType, kAnsi)->subclass, "CAST_WITH_CONF_SUGGESTION");
  EXPECT_EQ(checkCast(kIntegerType, kDateType, kAnsi)->subclass, "CAST_WITH_FUNC_SUGGESTION");
  EXPECT_EQ(checkCast(kBinaryType, kIntegerType, kAnsi)->subclass, "CAST_WITHOUT_SUGGESTION");
  EXPECT_FALSE(
      canCast(DataType::array(kStringType, false), DataType::array(kLongType, false), kTry));
}

TEST(Cast, SmallValuesOfAWideDecimalStayIn64Bits) {
  const VectorPtr integers = Vector::makeConstant(Value::ofInt(7), 4);
  EXPECT_EQ(cast(integers, Selection::all(4), kWide, kAnsi)->storage(), Storage::kInt64);
}

TEST(Cast, NestedValuesConvertAndPrintByElement) {
  const DataType texts = DataType::array(kStringType);
  const Value list = Value::ofNested(texts, {Value::ofString(" 1"), Value::null(kStringType)});
  EXPECT_EQ(outcome(list, DataType::array(kMoney), kAnsi), "[1.00, null]");
  EXPECT_EQ(outcome(list, DataType::array(kDateType), kAnsi), "CAST_INVALID_INPUT");

  const Value map = Value::ofNested(DataType::map(kIntegerType, texts), {Value::ofInt(5), list});
  const Value record = Value::ofNested(DataType::structOf({{"m", map.type()}}), {map});
  EXPECT_EQ(outcome(record, kStringType, kAnsi), "{{5 -> [ 1, null]}}");
}

/// A batch gives what its rows do one by one, and keeps the promises that the planner relies on.
void checkBatch(const VectorPtr& source, const Selection& rows, const DataType& to, EvalMode mode) {
  VectorPtr result;
  if (conditionRaisedBy([&] { result = cast(source, rows, to, mode); }) != "no error") {
    EXPECT_TRUE(castCanThrow(source->type(), to, mode));
    EXPECT_THROW(rows.forEach([&](Row row) { cast(source->valueAt(row), to, mode); }), Error);
    return;
  }
  rows.forEach([&](Row row) {
    EXPECT_EQ(result->valueAt(row), cast(source->valueAt(row), to, mode));
    if (result->isNull(row) && !source->isNull(row)) {
      EXPECT_TRUE(castMayGiveNull(source->type(), to, mode));
    }
  });
}

TEST(Cast, BatchesInAnyEncoding) {
  std::vector<DataType> types = RandomVectors::types();
  types.insert(types.end(), {kMoney, kWide, kBinaryType, kDateType, kTimestampType, kSeconds,
                             DataType::map(kLongType, kMoney),
                             DataType::structOf({{"x", kMoney}, {"y", kStringType}})});
  RandomVectors random(5);
  for (const DataType& from : types) {
    for (const DataType& to : types) {
      for (const EvalMode mode : {kLegacy, kAnsi, kTry}) {
        SCOPED_TRACE(from.sql() + " to " + to.sql());
        for (int i = 0; i < 4 && canCast(from, to, mode); ++i) {
          checkBatch(random.vector(from, 12), {random.subset(12), 12}, to, mode);
        }
      }
    }
  }
}

}  // namespace
}  // namespace cerium
