#include "types/data_type.h"

#include <gtest/gtest.h>

#include "base/condition.h"
#include "types/number_text.h"
#include "types/value.h"

namespace cerium {
namespace {

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

TEST(DataType, PrintsAsSparkDoes) {
  const DataType type = DataType::structOf(
      {{"a b", DataType::array(DataType::decimal(10, 2)), false},
       {"c", DataType::map(kStringType, DataType::dayTimeInterval(IntervalField::kHour))}});
  EXPECT_EQ(type.simpleString(),
            "struct<a b:array<decimal(10,2)>,c:map<string,interval hour to second>>");
  EXPECT_EQ(
      type.sql(),
      "STRUCT<`a b`: ARRAY<DECIMAL(10,2)> NOT NULL, c: MAP<STRING, INTERVAL HOUR TO SECOND>>");
  EXPECT_FALSE(type.isOrderable());
}

TEST(DataType, SameTypeIgnoresNestedNullability) {
  const DataType strict = DataType::array(DataType::array(kIntegerType, false), false);
  EXPECT_NE(strict, strict.asNullable());
  EXPECT_TRUE(strict.sameType(strict.asNullable()));
  EXPECT_FALSE(strict.sameType(DataType::array(DataType::array(kLongType))));
}

TEST(DataType, RefusesImpossibleDecimals) {
  EXPECT_EQ(conditionRaisedBy([] { DataType::decimal(39, 0); }),
            "DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION");
  EXPECT_EQ(conditionRaisedBy([] { DataType::decimal(5, -1); }), "NEGATIVE_SCALE_DISALLOWED");
}

TEST(Value, IsWrittenAsALiteral) {
  EXPECT_EQ(Value::null(kIntegerType).sql(), "CAST(NULL AS INT)");
  EXPECT_EQ(Value::ofString("it's").sql(), R"('it\'s')");
  EXPECT_EQ(Value::ofInteger(DataType::decimal(3, 2), -6).sql(), "-0.06BD");
  EXPECT_EQ(Value::ofInteger(kDateType, 1).sql(), "DATE '1970-01-02'");
  EXPECT_EQ(Value::ofDouble(kNan).sql(), "CAST('NaN' AS DOUBLE)");
  EXPECT_EQ(Value::ofNested(DataType::array(kLongType), {Value::ofLong(1)}).sql(), "ARRAY(1L)");
}

TEST(Value, IdentityDiffersFromOrder) {
  EXPECT_NE(Value::ofDouble(0.0), Value::ofDouble(-0.0));
  EXPECT_TRUE(compare(Value::ofDouble(0.0), Value::ofDouble(-0.0)) == 0);
  EXPECT_EQ(Value::ofDouble(kNan), Value::ofDouble(-kNan));
  EXPECT_EQ(Value::ofDouble(kNan).hash(), Value::ofDouble(-kNan).hash());
  EXPECT_TRUE(compare(Value::ofDouble(-kNan), Value::ofDouble(INFINITY)) > 0);
  EXPECT_TRUE(compare(Value::null(kIntegerType), Value::ofInt(INT32_MIN)) < 0);
}

TEST(NumberText, PrintsAsJavaDoes) {
  EXPECT_EQ(formatDouble(-0.0), "-0.0");
  EXPECT_EQ(formatDouble(9'999'999), "9999999.0");
  EXPECT_EQ(formatDouble(1e7), "1.0E7");
  EXPECT_EQ(formatDouble(0.001), "0.001");
  EXPECT_EQ(formatDouble(0.000125), "1.25E-4");
  EXPECT_EQ(formatDouble(std::numeric_limits<double>::denorm_min()), "4.9E-324");
  EXPECT_EQ(formatFloat(0.1F), "0.1");
}

TEST(NumberText, ReadsBackWhatItPrints) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 5000; ++i) {
    const auto value = std::bit_cast<double>(random());
    ASSERT_EQ(Value::ofDouble(parseDouble(formatDouble(value)).value()), Value::ofDouble(value));
  }
}

}  // namespace
}  // namespace cerium
