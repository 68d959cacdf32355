#pragma once

// The three families of intervals, as casts and literals read and write them.

#include <expected>
#include <string>
#include <string_view>

#include "base/error.h"
#include "types/data_type.h"
#include "types/scalars.h"

namespace cerium {

/// An interval, or the INVALID_INTERVAL_FORMAT error that says why the text is none.
template <class T>
using ParsedInterval = std::expected<T, Error>;

/// Reads the fields that `type` has, bare or as a whole literal: `1-2` and
/// `INTERVAL '1-2' YEAR TO MONTH`, or `-14` for INTERVAL MONTH.
ParsedInterval<YearMonthInterval> parseYearMonthInterval(std::string_view text,
                                                         const DataType& type);
/// As above: `90` for INTERVAL DAY, `1 02:03` for INTERVAL DAY TO MINUTE.
ParsedInterval<DayTimeInterval> parseDayTimeInterval(std::string_view text, const DataType& type);

/// A list of amounts and units.
struct MultiUnitInterval {
  CalendarInterval value;
  /// The largest and the smallest unit in the text, which give a literal its type. Weeks count as
  /// days, and fractions of a second as seconds.
  IntervalField largest;
  IntervalField smallest;
};

/// Reads `[interval] 3 months -2 days 1.5 seconds`.
ParsedInterval<MultiUnitInterval> parseMultiUnitInterval(std::string_view text);

enum class IntervalStyle : uint8_t {
  kAnsi,  ///< `INTERVAL '1 02:03' DAY TO MINUTE`
  kHive,  ///< `1 02:03:00.000000000`, as spark-sql prints results.
};

std::string formatInterval(YearMonthInterval value, const DataType& type,
                           IntervalStyle style = IntervalStyle::kAnsi);
std::string formatInterval(DayTimeInterval value, const DataType& type,
                           IntervalStyle style = IntervalStyle::kAnsi);
/// `1 years 2 months 3 days 4.5 seconds`
std::string formatInterval(CalendarInterval value);

/// In lower case: `day`.
std::string_view nameOf(IntervalField field);
/// The length of a field: in months for a year or a month, and in microseconds for the others.
int64_t unitOf(IntervalField field);

}  // namespace cerium
