#pragma once

// The proleptic Gregorian calendar. std::chrono's ends at the year 32767, and Spark's dates do not.

#include <cstdint>
#include <optional>

#include "types/scalars.h"

namespace cerium {

inline constexpr int32_t kMonthsPerYear = 12;
inline constexpr int32_t kDaysPerWeek = 7;
inline constexpr int64_t kMicrosPerMilli = 1000;
inline constexpr int64_t kMicrosPerSecond = 1000 * kMicrosPerMilli;
inline constexpr int64_t kMicrosPerMinute = 60 * kMicrosPerSecond;
inline constexpr int64_t kMicrosPerHour = 60 * kMicrosPerMinute;
inline constexpr int64_t kMicrosPerDay = 24 * kMicrosPerHour;

/// Rounds toward negative infinity. `divisor` is positive.
constexpr int64_t floorDivide(int64_t value, int64_t divisor) {
  return (value / divisor) - (value % divisor < 0 ? 1 : 0);
}

/// Never negative. `divisor` is positive.
constexpr int64_t floorModulo(int64_t value, int64_t divisor) {
  return (value % divisor) + (value % divisor < 0 ? divisor : 0);
}

struct CivilDate {
  int32_t year;
  int32_t month;  ///< From 1.
  int32_t day;    ///< From 1.

  bool operator==(const CivilDate&) const = default;
};

constexpr bool isLeapYear(int32_t year) {
  return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
}

constexpr int32_t daysInMonth(int32_t year, int32_t month) {
  if (month == 2) return isLeapYear(year) ? 29 : 28;
  return 30 + ((month + (month / 8)) % 2);
}

namespace calendar {

// The conversions count years from March, which puts the leap day last, and start from a year so
// early that every count is positive.
inline constexpr int64_t kDaysPer400Years = 146'097;
inline constexpr int64_t kCyclesBeforeYearZero = 6'000'000;
inline constexpr int64_t kYearShift = 400 * kCyclesBeforeYearZero;
inline constexpr int64_t kDayShift = 719'468 + (kDaysPer400Years * kCyclesBeforeYearZero);

}  // namespace calendar

constexpr CivilDate toCivil(Date date) {
  const uint64_t quarterDays = (4 * static_cast<uint64_t>(date.days + calendar::kDayShift)) + 3;
  const uint64_t century = quarterDays / calendar::kDaysPer400Years;
  const uint32_t inCentury = static_cast<uint32_t>(quarterDays % calendar::kDaysPer400Years) | 3;
  const uint32_t dayOfYear = inCentury % 1461 / 4;
  const uint32_t month = ((5 * dayOfYear) + 2) / 153;
  const uint64_t year = (100 * century) + (inCentury / 1461) + (month >= 10 ? 1 : 0);
  return {.year = static_cast<int32_t>(year - calendar::kYearShift),
          .month = static_cast<int32_t>(month >= 10 ? month - 9 : month + 3),
          .day = static_cast<int32_t>(dayOfYear - (((153 * month) + 2) / 5) + 1)};
}

/// Days since 1970-01-01. The date must exist.
constexpr int64_t toEpochDay(CivilDate civil) {
  const int64_t year = civil.year + calendar::kYearShift - (civil.month <= 2 ? 1 : 0);
  const int64_t month = civil.month <= 2 ? civil.month + 9 : civil.month - 3;
  const int64_t dayOfYear = (((153 * month) + 2) / 5) + civil.day - 1;
  return (365 * year) + (year / 4) - (year / 100) + (year / 400) + dayOfYear - calendar::kDayShift;
}

/// Nothing if there is no such day, or it is out of a Date's range.
constexpr std::optional<Date> toDate(CivilDate civil) {
  if (civil.month < 1 || civil.month > kMonthsPerYear) return std::nullopt;
  if (civil.day < 1 || civil.day > daysInMonth(civil.year, civil.month)) return std::nullopt;
  const int64_t days = toEpochDay(civil);
  if (days != static_cast<int32_t>(days)) return std::nullopt;
  return Date{static_cast<int32_t>(days)};
}

/// 0 for Monday.
constexpr int32_t weekdayOf(Date date) {
  return static_cast<int32_t>(floorModulo(int64_t{date.days} + 3, kDaysPerWeek));
}

/// Keeps the day of the month, or takes the last day of a shorter month. Nothing on overflow.
constexpr std::optional<Date> addMonths(Date date, int32_t months) {
  const CivilDate start = toCivil(date);
  const int64_t total = (int64_t{start.year} * kMonthsPerYear) + (start.month - 1) + months;
  const auto year = static_cast<int32_t>(floorDivide(total, kMonthsPerYear));
  const auto month = static_cast<int32_t>(floorModulo(total, kMonthsPerYear) + 1);
  const int32_t lastDay = daysInMonth(year, month);
  return toDate({.year = year, .month = month, .day = start.day < lastDay ? start.day : lastDay});
}

constexpr Date dateOf(TimestampNtz time) {
  return {static_cast<int32_t>(floorDivide(time.micros, kMicrosPerDay))};
}

constexpr int64_t microsOfDay(TimestampNtz time) { return floorModulo(time.micros, kMicrosPerDay); }

/// The time `micros` after the day's midnight. Nothing on overflow.
constexpr std::optional<TimestampNtz> atTime(Date date, int64_t micros = 0) {
  const Int128 total = (Int128{date.days} * kMicrosPerDay) + micros;
  if (total != static_cast<int64_t>(total)) return std::nullopt;
  return TimestampNtz{static_cast<int64_t>(total)};
}

}  // namespace cerium
