#include "sources/iceberg/write/table_properties.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>

#include "sources/iceberg/write/write_errors.h"

namespace cerium::iceberg {

std::optional<std::string> PropertyReader::text(const std::string& key) const {
  const auto found = properties_.find(key);
  if (found == properties_.end()) return std::nullopt;
  return found->second;
}

bool PropertyReader::flag(const std::string& key, bool byDefault) const {
  // As in Java, all else is false.
  const std::optional<std::string> value = text(key);
  return value ? absl::EqualsIgnoreCase(*value, "true") : byDefault;
}

std::optional<int64_t> PropertyReader::number(const std::string& key, int64_t min) const {
  return text(key).transform([&](const std::string& value) {
    int64_t number = 0;
    if (absl::SimpleAtoi(value, &number) && number >= min) return number;
    throw errors::invalidIcebergProperty(key, value, fmt::format("an integer from {} on", min));
  });
}

std::optional<std::string> PropertyReader::choice(
    const std::string& key, std::initializer_list<std::string_view> choices) const {
  return text(key).transform([&](const std::string& value) {
    std::string lower = absl::AsciiStrToLower(value);
    if (std::ranges::contains(choices, lower)) return lower;
    throw errors::invalidIcebergProperty(
        key, value, fmt::format("one of {}", fmt::join(std::span(choices), ", ")));
  });
}

Properties propertiesWithPrefix(const Properties& properties, std::string_view prefix) {
  Properties found;
  for (const auto& [key, value] : properties) {
    if (key.starts_with(prefix)) found.emplace(key.substr(prefix.size()), value);
  }
  return found;
}

RetryPolicy commitRetryPolicy(const Properties& table) {
  const PropertyReader properties(table);
  const auto millis = [&](const char* key, int64_t byDefault) {
    return std::chrono::milliseconds(properties.number(key).value_or(byDefault));
  };
  // Java's defaults, of four retries from 100 ms on, suit statements that take seconds. Writers
  // that commit many times a second collide more often, and an attempt costs them little.
  return {.maxRetries = properties.number("commit.retry.num-retries").value_or(40),
          .minWait = millis("commit.retry.min-wait-ms", 20),
          .maxWait = millis("commit.retry.max-wait-ms",
                            std::max<int64_t>(2000, millis("commit.retry.min-wait-ms", 0).count())),
          .totalTime = millis("commit.retry.total-timeout-ms", 1'800'000)};
}

}  // namespace cerium::iceberg
