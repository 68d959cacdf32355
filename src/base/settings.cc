#include "base/settings.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <fmt/format.h>

#include <cmath>
#include <utility>
#include <vector>

#include "base/client_settings.h"
#include "base/error.h"
#include "base/python_settings.h"
#include "base/setting_tables.h"

namespace cerium {
namespace errors {
namespace {

Error invalidConfValue(std::string_view subclass, std::string_view key, std::string_view value,
                       std::string_view expected) {
  return {ErrorKind::kIllegalArgument,
          fmt::format("INVALID_CONF_VALUE.{}", subclass),
          fmt::format("The setting \"{}\" cannot be '{}'. It takes {}.", key, value, expected),
          {{"confName", std::string(key)}, {"confValue", std::string(value)}}};
}

}  // namespace
}  // namespace errors

namespace {

std::vector<Setting> makeTable() {
  std::vector<Setting> table = mainSettings();
  table.append_range(expressionSettings());
  table.append_range(sourceSettings());
  table.append_range(commandSettings());
  table.append_range(otherSettings());
  table.append_range(clientSettings());
  table.append_range(pythonSettings());
  table.append_range(productionSettings());
  return table;
}

/// A time such as `500`, `2S` or `5MIN`, in milliseconds. Nothing if the text is not one.
std::optional<int64_t> parseDuration(std::string_view word) {
  static const std::map<std::string_view, int64_t> kUnits = {
      {"", 1},         {"MS", 1},        {"S", 1000},      {"M", 60'000},
      {"MIN", 60'000}, {"H", 3'600'000}, {"D", 86'400'000}};
  // Clocks count nanoseconds, and would overflow on a longer time.
  constexpr int64_t kCentury = int64_t{36'500} * 86'400'000;
  const size_t numDigits = word.find_last_of("0123456789") + 1;
  const auto unit = kUnits.find(word.substr(numDigits));
  int64_t count = 0;
  if (unit == kUnits.end() || !absl::SimpleAtoi(word.substr(0, numDigits), &count)) return {};
  return std::clamp(count, -kCentury / unit->second, kCentury / unit->second) * unit->second;
}

}  // namespace

ConfValue Setting::parse(std::string_view text) const {
  const auto invalid = [&](std::string_view subclass, std::string_view expected) {
    return errors::invalidConfValue(subclass, key, text, expected);
  };
  std::string word = absl::AsciiStrToUpper(absl::StripAsciiWhitespace(text));
  switch (type) {
    case SettingType::kBoolean:
      if (key.starts_with("hive.")) return word == "TRUE";  // Hive takes any other word for false.
      if (word != "TRUE" && word != "FALSE") throw invalid("TYPE_MISMATCH", "true or false");
      return word == "TRUE";
    case SettingType::kInteger:
    case SettingType::kLong: {
      int64_t number = 0;
      if (!absl::SimpleAtoi(word, &number) ||
          (type == SettingType::kInteger && !std::in_range<int32_t>(number))) {
        throw invalid("TYPE_MISMATCH", "an integer");
      }
      if (number < minimum) throw invalid("REQUIREMENT", fmt::format("{} or more", *minimum));
      return number;
    }
    case SettingType::kBytes:
      if (const std::optional<int64_t> size = parseByteSize(word)) return *size;
      throw invalid("TYPE_MISMATCH", "a size, such as 512k or 2g");
    case SettingType::kDuration: {
      const std::optional<int64_t> time = parseDuration(word);
      if (!time) throw invalid("TYPE_MISMATCH", "a time, such as 500ms or 2s");
      if (time < minimum) throw invalid("REQUIREMENT", fmt::format("{}ms or more", *minimum));
      return *time;
    }
    case SettingType::kDouble: {
      double number = 0;
      if (!absl::SimpleAtod(word, &number)) throw invalid("TYPE_MISMATCH", "a number");
      return number;
    }
    case SettingType::kChoice:
      for (const std::string_view choice : absl::StrSplit(choices, '|')) {
        if (choice == word) return word;
      }
      throw invalid("OUT_OF_RANGE_OF_OPTIONS",
                    "one of " + absl::StrReplaceAll(choices, {{"|", ", "}}));
    case SettingType::kString:
      return std::string(text);
  }
  std::unreachable();
}

std::span<const Setting> allSettings() {
  static const std::vector<Setting> kTable = makeTable();
  return kTable;
}

bool isLegacySwitch(std::string_view key) { return key.starts_with("spark.sql.legacy."); }

std::optional<int64_t> parseByteSize(std::string_view text) {
  const std::string lower = absl::AsciiStrToLower(absl::StripAsciiWhitespace(text));
  std::string_view digits = absl::StripSuffix(lower, "b");
  int shift = 0;
  constexpr std::string_view kUnits = "kmgtp";
  if (!digits.empty() && kUnits.contains(digits.back())) {
    shift = 10 * (static_cast<int>(kUnits.find(digits.back())) + 1);
    digits.remove_suffix(1);
  }
  if (int64_t whole = 0; shift == 0) {
    return absl::SimpleAtoi(digits, &whole) ? std::optional(whole) : std::nullopt;
  }
  double number = 0;
  if (!absl::SimpleAtod(digits, &number)) return std::nullopt;
  const double bytes = std::ldexp(number, shift);
  return std::abs(bytes) < 0x1p63 ? std::optional(static_cast<int64_t>(bytes)) : std::nullopt;
}

}  // namespace cerium
