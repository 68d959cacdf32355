#include "types/time_zone.h"

#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <filesystem>

#include "base/error.h"
#include "types/calendar.h"
#include "types/text_scanner.h"

namespace cerium {
namespace errors {
namespace {

Error invalidTimeZone(std::string_view id) {
  return {ErrorKind::kDateTime,
          "INVALID_TIMEZONE",
          fmt::format("'{}' is not a time zone. Name a region of the system's time zone database, "
                      "such as 'Europe/Paris', or an offset within 18 hours, such as '+05:30'.",
                      id),
          {{"timeZone", std::string(id)}}};
}

}  // namespace
}  // namespace errors

namespace {

/// The abbreviations of java.time.ZoneId.SHORT_IDS.
constexpr auto kShortIds = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"ACT", "Australia/Darwin"},
    {"AET", "Australia/Sydney"},
    {"AGT", "America/Argentina/Buenos_Aires"},
    {"ART", "Africa/Cairo"},
    {"AST", "America/Anchorage"},
    {"BET", "America/Sao_Paulo"},
    {"BST", "Asia/Dhaka"},
    {"CAT", "Africa/Harare"},
    {"CNT", "America/St_Johns"},
    {"CST", "America/Chicago"},
    {"CTT", "Asia/Shanghai"},
    {"EAT", "Africa/Addis_Ababa"},
    {"ECT", "Europe/Paris"},
    {"EST", "-05:00"},
    {"HST", "-10:00"},
    {"IET", "America/Indiana/Indianapolis"},
    {"IST", "Asia/Kolkata"},
    {"JST", "Asia/Tokyo"},
    {"MIT", "Pacific/Apia"},
    {"MST", "-07:00"},
    {"NET", "Asia/Yerevan"},
    {"NST", "Pacific/Auckland"},
    {"PLT", "Asia/Karachi"},
    {"PNT", "America/Phoenix"},
    {"PRT", "America/Puerto_Rico"},
    {"PST", "America/Los_Angeles"},
    {"SST", "Pacific/Guadalcanal"},
    {"VST", "Asia/Ho_Chi_Minh"},
});

constexpr int64_t kMaxOffsetSeconds = 18 * 3600L;

/// Reads `h`, `hh`, `hhmm`, `hhmmss`, `h:m` or `hh:mm:ss`, as seconds.
std::optional<int64_t> parseOffsetLength(TextScanner scanner) {
  const size_t length = scanner.rest().size();
  std::optional<int64_t> hours = scanner.takeNumber(1, 6);
  std::optional<int64_t> minutes = 0;
  std::optional<int64_t> seconds = 0;
  if (!hours) return std::nullopt;
  if (scanner.accept(':')) {
    minutes = scanner.takeNumber(1, 2);
    if (scanner.accept(':')) seconds = scanner.takeNumber(2, 2);
  } else if (length > 2) {
    if (length % 2 != 0) return std::nullopt;
    const int64_t packed = length == 4 ? *hours * 100 : *hours;
    hours = packed / 10'000;
    minutes = packed / 100 % 100;
    seconds = packed % 100;
  }
  if (!scanner.atEnd() || !minutes || !seconds || *minutes > 59 || *seconds > 59) return {};
  return (*hours * 3600) + (*minutes * 60) + *seconds;
}

std::optional<int32_t> parseOffset(std::string_view id) {
  if (id == "Z" || id == "Etc/UTC") return 0;
  for (const std::string_view prefix : {"UTC", "GMT", "UT"}) {
    if (!id.starts_with(prefix)) continue;
    id.remove_prefix(prefix.size());
    if (id.empty()) return 0;
    break;
  }
  if (!id.starts_with('+') && !id.starts_with('-')) return std::nullopt;
  const std::optional<int64_t> seconds = parseOffsetLength(TextScanner(id.substr(1)));
  if (!seconds || *seconds > kMaxOffsetSeconds) return std::nullopt;
  return static_cast<int32_t>(id.starts_with('-') ? -*seconds : *seconds);
}

/// A region's name becomes a path, so it must stay inside the database.
bool isRegionName(std::string_view id) {
  return !id.empty() && absl::ascii_isupper(id.front()) && std::ranges::all_of(id, [](char c) {
    return absl::ascii_isalnum(c) || std::string_view("/_+-").contains(c);
  });
}

}  // namespace

std::optional<TimeZone> TimeZone::find(std::string_view id) {
  for (const auto& [abbreviation, meaning] : kShortIds) {
    if (id == abbreviation) return find(meaning);
  }
  if (const std::optional<int32_t> offset = parseOffset(id)) return TimeZone(*offset);
  absl::TimeZone region;
  if (!isRegionName(id) || !absl::LoadTimeZone(id, &region)) return std::nullopt;
  return TimeZone(region);
}

TimeZone TimeZone::of(std::string_view id) {
  if (const std::optional<TimeZone> zone = find(id)) return *zone;
  throw errors::invalidTimeZone(id);
}

int32_t TimeZone::offsetSeconds(Timestamp instant) const {
  return region_ ? region_->At(absl::FromUnixMicros(instant.micros)).offset : fixedOffset_;
}

TimestampNtz TimeZone::toLocal(Timestamp instant) const {
  const Int128 micros = Int128{instant.micros} + (offsetSeconds(instant) * kMicrosPerSecond);
  return {static_cast<int64_t>(std::clamp<Int128>(micros, INT64_MIN, INT64_MAX))};
}

std::optional<Timestamp> TimeZone::toInstant(TimestampNtz local) const {
  int64_t offset = fixedOffset_;
  if (region_) {
    const int64_t seconds = floorDivide(local.micros, kMicrosPerSecond);
    offset = seconds - absl::ToUnixSeconds(region_->At(absl::CivilSecond(1970) + seconds).pre);
  }
  int64_t micros = 0;
  if (__builtin_sub_overflow(local.micros, offset * kMicrosPerSecond, &micros)) return std::nullopt;
  return Timestamp{micros};
}

}  // namespace cerium
