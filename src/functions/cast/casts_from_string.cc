#include <charconv>

#include "functions/cast/value_cast.h"
#include "types/datetime_text.h"
#include "types/decimal.h"
#include "types/interval_text.h"
#include "types/number_text.h"
#include "types/text_scanner.h"

namespace cerium {
namespace {

using Text = std::string_view;

std::optional<bool> parseBoolean(Text text) {
  const auto matches = [&](Text word) { return absl::EqualsIgnoreCase(trimAll(text), word); };
  if (std::ranges::any_of(std::array{"true", "t", "yes", "y", "1"}, matches)) return true;
  if (std::ranges::any_of(std::array{"false", "f", "no", "n", "0"}, matches)) return false;
  return std::nullopt;
}

std::optional<Int128> parseInteger(Text text, Storage storage, bool dropsFraction) {
  TextScanner scanner(trimAll(text));
  const bool negative = scanner.takeSign();
  if (scanner.atEnd()) return std::nullopt;
  const Text digits = scanner.takeDigits();
  if (dropsFraction && scanner.accept('.')) scanner.takeDigits();
  uint64_t magnitude = 0;
  const std::errc error = std::from_chars(digits.begin(), digits.end(), magnitude).ec;
  if (!scanner.atEnd() || error == std::errc::result_out_of_range) return std::nullopt;
  return ifFits(negative ? -Int128{magnitude} : Int128{magnitude}, storage);
}

/// One member of a value that may be missing.
template <class Parsed, class Member, class Value>
std::optional<Member> memberOf(const Parsed& parsed, Member Value::* member) {
  return parsed ? std::optional((*parsed).*member) : std::nullopt;
}

}  // namespace

KernelPtr makeCastFromString(const CastSite& site) {
  const DataType& to = site.to;
  switch (to.kind()) {
    case TypeKind::kBoolean:
      return castEach<Text>(site, parseBoolean);
    case TypeKind::kFloat:
      return castEach<Text>(site, parseFloat);
    case TypeKind::kDouble:
      return castEach<Text>(site, parseDouble);
    case TypeKind::kDecimal:
      return castEach<Text>(site, [to](Text text) {
        const std::optional<DecimalText> number = DecimalText::parse(trimAll(text));
        return number ? number->toUnscaled(to) : std::nullopt;
      });
    case TypeKind::kDate:
      return castEach<Text>(site, parseDate);
    case TypeKind::kTimestamp:
      return castEach<Text>(site, [zone = TimeZone::of(site.context.timeZone)](Text text) {
        return parseTimestamp(text, zone);
      });
    case TypeKind::kTimestampNtz:
      return castEach<Text>(site, parseTimestampNtz);
    case TypeKind::kYearMonthInterval:
      return castEach<Text>(site, [to](Text text) {
        return memberOf(parseYearMonthInterval(text, to), &YearMonthInterval::months);
      });
    case TypeKind::kDayTimeInterval:
      return castEach<Text>(site, [to](Text text) {
        return memberOf(parseDayTimeInterval(text, to), &DayTimeInterval::micros);
      });
    case TypeKind::kCalendarInterval:
      return castEach<Text>(site, [](Text text) {
        return memberOf(parseMultiUnitInterval(text), &MultiUnitInterval::value);
      });
    default:
      return castEach<Text>(site, [storage = to.storage(), ansi = site.context.ansi()](Text text) {
        return parseInteger(text, storage, !ansi);
      });
  }
}

}  // namespace cerium
