#include <gtest/gtest.h>

#include "base/condition.h"
#include "types/calendar.h"
#include "types/datetime_text.h"
#include "types/interval_text.h"

namespace cerium {
namespace {

TEST(Calendar, AgreesWithTheStandardLibrary) {
  for (int32_t days = -800'000; days < 800'000; days += 37) {
    const std::chrono::sys_days day{std::chrono::days(days)};
    const std::chrono::year_month_day expected(day);
    ASSERT_EQ(toCivil({days}), CivilDate(int(expected.year()), unsigned(expected.month()),
                                         unsigned(expected.day())));
    ASSERT_EQ(weekdayOf({days}) + 1, std::chrono::weekday(day).iso_encoding());
  }
}

TEST(Calendar, CoversEveryDate) {
  EXPECT_EQ(formatDate({INT32_MAX}), "+5881580-07-11");
  EXPECT_EQ(formatDate({INT32_MIN}), "-5877641-06-23");
  EXPECT_FALSE(parseDate("5881580-07-12"));
  std::mt19937 random(3);
  for (int i = 0; i < 5000; ++i) {
    const Date date{static_cast<int32_t>(random())};
    ASSERT_EQ(parseDate(formatDate(date)), date);
  }
}

TEST(Calendar, AddingMonthsStopsAtTheEndOfAShorterOne) {
  EXPECT_EQ(addMonths(*parseDate("2020-01-31"), 1), parseDate("2020-02-29"));
  EXPECT_EQ(addMonths(*parseDate("2020-02-29"), -24), parseDate("2018-02-28"));
  EXPECT_FALSE(addMonths({0}, INT32_MAX));
}

TEST(TimeZone, ResolvesGapsAndOverlaps) {
  const auto inUtc = [](std::string_view text) {
    return formatTimestamp({parseTimestamp(text, TimeZone::of("America/Los_Angeles"))->micros});
  };
  EXPECT_EQ(inUtc("2021-03-14 02:30:00"), "2021-03-14 10:30:00");
  EXPECT_EQ(inUtc("2021-11-07 01:30:00.25"), "2021-11-07 08:30:00.25");
  EXPECT_EQ(inUtc("2021-01-01T00:00:00+5:30"), "2020-12-31 18:30:00");
}

TEST(TimeZone, ReadsJavasIds) {
  EXPECT_EQ(TimeZone::of("UTC-3").offsetSeconds({0}), -3 * 3600);
  EXPECT_EQ(TimeZone::of("+0130").offsetSeconds({0}), 5400);
  EXPECT_EQ(TimeZone::of("JST").offsetSeconds({0}), 9 * 3600);
  for (const char* id : {"", "+19", "+01:60", "Mars/Olympus", "Europe/../UTC", "Europe"}) {
    EXPECT_EQ(conditionRaisedBy([&] { TimeZone::of(id); }), "INVALID_TIMEZONE") << id;
  }
}

TEST(IntervalText, ReadsBackWhatItPrintsForEveryType) {
  std::mt19937_64 random(4);
  for (int start = 2; start <= 5; ++start) {
    for (int end = start; end <= 5; ++end) {
      const DataType type = DataType::dayTimeInterval(IntervalField(start), IntervalField(end));
      const int64_t unit = end == 5 ? 1 : unitOf(type.endField());
      for (const int64_t micros : {INT64_MIN, INT64_MAX, int64_t{0}, int64_t(random()) >> 20}) {
        const DayTimeInterval value{micros - (micros % unit)};
        EXPECT_EQ(parseDayTimeInterval(formatInterval(value, type), type), value);
      }
    }
  }
}

TEST(IntervalText, PrintsInBothStyles) {
  const DataType hours = DataType::dayTimeInterval(IntervalField::kHour, IntervalField::kMinute);
  const DayTimeInterval value = parseDayTimeInterval("-26:3", hours).value();
  EXPECT_EQ(formatInterval(value, hours), "INTERVAL '-26:03' HOUR TO MINUTE");
  EXPECT_EQ(formatInterval(value, hours, IntervalStyle::kHive), "-1 02:03:00.000000000");
  EXPECT_EQ(formatInterval(YearMonthInterval{-14}, DataType::yearMonthInterval()),
            "INTERVAL '-1-2' YEAR TO MONTH");
}

TEST(IntervalText, ReadsListsOfUnits) {
  const MultiUnitInterval interval =
      parseMultiUnitInterval("14 Months - 1 week .5 seconds").value();
  EXPECT_EQ(formatInterval(interval.value), "1 years 2 months -7 days 0.5 seconds");
  EXPECT_EQ(interval.largest, IntervalField::kMonth);
  EXPECT_EQ(interval.smallest, IntervalField::kSecond);
  for (const auto& [text, subclass] : {std::pair{"interval", "INPUT_IS_EMPTY"},
                                       {"1.5 days", "INVALID_FRACTION"},
                                       {"1 fortnight", "INVALID_UNIT"},
                                       {"1 day 2", "MISSING_UNIT"},
                                       {"2147483648 days", "ARITHMETIC_EXCEPTION"}}) {
    EXPECT_EQ(parseMultiUnitInterval(text).error().condition(),
              std::string("INVALID_INTERVAL_FORMAT.") + subclass);
  }
}

}  // namespace
}  // namespace cerium
