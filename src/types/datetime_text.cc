#include "types/datetime_text.h"

#include <absl/time/clock.h>
#include <fmt/format.h>

#include "types/calendar.h"
#include "types/number_text.h"
#include "types/text_scanner.h"

namespace cerium {
namespace {

constexpr size_t kMaxYearDigitsOfDate = 7;
constexpr size_t kMaxYearDigitsOfTimestamp = 6;

/// A date that stops before its day must end the text.
std::optional<Date> takeDate(TextScanner& scanner, size_t maxYearDigits) {
  const int sign = scanner.takeSign() ? -1 : 1;
  const auto takePart = [&]() -> std::optional<int64_t> {
    if (scanner.atEnd()) return 1;
    return scanner.accept('-') ? scanner.takeNumber(1, 2) : std::nullopt;
  };
  const std::optional<int64_t> year = scanner.takeNumber(4, maxYearDigits);
  const std::optional<int64_t> month = takePart();
  const std::optional<int64_t> day = takePart();
  if (!year || !month || !day) return std::nullopt;
  return toDate({.year = static_cast<int32_t>(sign * *year),
                 .month = static_cast<int32_t>(*month),
                 .day = static_cast<int32_t>(*day)});
}

/// Microseconds since midnight. A time that stops before its seconds must end the text.
std::optional<int64_t> takeTime(TextScanner& scanner) {
  const auto takePart = [&]() -> std::optional<int64_t> {
    if (scanner.atEnd()) return 0;
    return scanner.accept(':') ? scanner.takeNumber(1, 2) : std::nullopt;
  };
  const std::optional<int64_t> hour = scanner.takeNumber(1, 2);
  const std::optional<int64_t> minute = takePart();
  const std::optional<int64_t> second = takePart();
  if (!hour || !minute || !second || *hour > 23 || *minute > 59 || *second > 59) return {};
  return (*hour * kMicrosPerHour) + (*minute * kMicrosPerMinute) + (*second * kMicrosPerSecond) +
         (scanner.accept('.') ? fractionToMicros(scanner.takeDigits()) : 0);
}

struct TimestampText {
  std::optional<Date> date;
  int64_t time = 0;
  std::optional<TimeZone> zone;
};

std::optional<TimestampText> splitTimestamp(std::string_view text) {
  TextScanner scanner(trimAll(text));
  TimestampText parts;
  TextScanner lookahead = scanner;
  const bool isTimeOnly =
      scanner.accept('T') || (lookahead.takeNumber(1, 2) && lookahead.accept(':'));
  if (!isTimeOnly) {
    parts.date = takeDate(scanner, kMaxYearDigitsOfTimestamp);
    if (!parts.date) return std::nullopt;
    if (scanner.atEnd()) return parts;
    if (!scanner.accept(' ') && !scanner.accept('T')) return std::nullopt;
  }
  const std::optional<int64_t> time = takeTime(scanner);
  if (!time) return std::nullopt;
  parts.time = *time;
  if (scanner.atEnd()) return parts;
  parts.zone = TimeZone::find(trimAll(scanner.rest()));
  return parts.zone ? std::optional(parts) : std::nullopt;
}

Timestamp now() { return {absl::ToUnixMicros(absl::Now())}; }

/// The word in lower case. All but `now` may have a zone after them, which changes nothing.
std::string specialWordOf(std::string_view text) {
  TextScanner scanner(trimAll(text));
  std::string word = absl::AsciiStrToLower(scanner.takeWhile(absl::ascii_isalpha));
  const bool isValid =
      scanner.atEnd() || (word != "now" && TimeZone::find(trimAll(scanner.rest())));
  return isValid ? word : "";
}

}  // namespace

std::optional<Date> parseDate(std::string_view text) {
  TextScanner scanner(trimAll(text));
  const std::optional<Date> date = takeDate(scanner, kMaxYearDigitsOfDate);
  return scanner.atEnd() || scanner.accept(' ') || scanner.accept('T') ? date : std::nullopt;
}

std::optional<Timestamp> parseTimestamp(std::string_view text, const TimeZone& zone) {
  const std::optional<TimestampText> parts = splitTimestamp(text);
  if (!parts) return std::nullopt;
  const TimeZone chosen = parts->zone.value_or(zone);
  const Date date = parts->date ? *parts->date : dateOf(chosen.toLocal(now()));
  const std::optional<TimestampNtz> local = atTime(date, parts->time);
  return local ? chosen.toInstant(*local) : std::nullopt;
}

std::optional<TimestampNtz> parseTimestampNtz(std::string_view text) {
  const std::optional<TimestampText> parts = splitTimestamp(text);
  return parts && parts->date ? atTime(*parts->date, parts->time) : std::nullopt;
}

std::optional<Date> parseSpecialDate(std::string_view text, const TimeZone& zone) {
  return parseSpecialTimestampNtz(text, zone).transform(dateOf);
}

std::optional<Timestamp> parseSpecialTimestamp(std::string_view text, const TimeZone& zone) {
  const std::string word = specialWordOf(text);
  if (word == "epoch") return Timestamp{0};
  if (word == "now") return now();
  const std::optional<TimestampNtz> local = parseSpecialTimestampNtz(text, zone);
  return local ? zone.toInstant(*local) : std::nullopt;
}

std::optional<TimestampNtz> parseSpecialTimestampNtz(std::string_view text, const TimeZone& zone) {
  const std::string word = specialWordOf(text);
  const TimestampNtz current = zone.toLocal(now());
  if (word == "epoch") return TimestampNtz{0};
  if (word == "now") return current;
  if (word == "today") return atTime(dateOf(current));
  if (word == "tomorrow") return atTime(dateOf(current), kMicrosPerDay);
  if (word == "yesterday") return atTime(dateOf(current), -kMicrosPerDay);
  return std::nullopt;
}

std::string formatDate(Date date) {
  const CivilDate civil = toCivil(date);
  const std::string_view plus = civil.year > 9999 ? "+" : "";
  return fmt::format("{}{:04}-{:02}-{:02}", civil.year < 0 ? "-" : plus, std::abs(civil.year),
                     civil.month, civil.day);
}

std::string formatTimestamp(TimestampNtz time) {
  const int64_t micros = microsOfDay(time);
  return fmt::format("{} {:02}:{:02}:{:02}{}", formatDate(dateOf(time)), micros / kMicrosPerHour,
                     micros / kMicrosPerMinute % 60, micros / kMicrosPerSecond % 60,
                     formatFraction(micros % kMicrosPerSecond));
}

std::string formatFraction(int64_t micros) {
  std::string text = fmt::format(".{:06}", micros);
  text.resize(text.find_last_not_of(".0") + 1);
  return text;
}

}  // namespace cerium
