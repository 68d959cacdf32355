#include "sources/iceberg/rest/rest_options.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/strip.h>
#include <fmt/format.h>

#include <algorithm>

#include "sources/iceberg/rest/rest_errors.h"

namespace cerium::iceberg {

std::string RestOptions::text(const std::string& key, std::string_view byDefault) const {
  const auto found = properties.find(key);
  return found == properties.end() || found->second.empty() ? std::string(byDefault)
                                                            : found->second;
}

int RestOptions::count(const std::string& key, int byDefault) const {
  if (text(key).empty()) return byDefault;
  if (int number = 0; absl::SimpleAtoi(text(key), &number) && number >= 0) return number;
  throw errors::invalidRestOption(catalog, key, "takes a whole number that is not negative");
}

std::string RestOptions::url(const std::string& key) const {
  std::string value = text(key);
  while (value.ends_with('/')) value.pop_back();
  if (value.starts_with("http://") || value.starts_with("https://")) return value;
  throw errors::invalidRestOption(catalog, key,
                                  "must be a URL that starts with http:// or https://");
}

HttpClient::Options RestOptions::connection() const {
  using std::chrono::milliseconds;
  const std::string host = text("rest.client.proxy.hostname");
  return {
      .connectTimeout = milliseconds(count("rest.client.connection-timeout-ms", 30'000)),
      .idleTimeout = milliseconds(count("rest.client.socket-timeout-ms", 180'000)),
      .numRetries = count("rest.client.max-retries", 5),
      .proxy = host.empty() ? "" : fmt::format("{}:{}", host, count("rest.client.proxy.port", 80)),
      .proxyUser = text("rest.client.proxy.username"),
      .proxyPassword = text("rest.client.proxy.password")};
}

HttpHeaders RestOptions::headers() const {
  const auto isOfName = [](char each) {
    return absl::ascii_isalnum(each) || std::string_view("-_.").contains(each);
  };
  HttpHeaders headers = {{"user-agent", text("rest.client.user-agent", "Cerium")},
                         {"accept", "application/json"}};
  checkHeaderText("rest.client.user-agent", headers["user-agent"]);
  for (const auto& [key, value] : properties) {
    std::string_view name = key;
    if (!absl::ConsumePrefix(&name, "header.")) continue;
    if (name.empty() || !std::ranges::all_of(name, isOfName)) {
      throw errors::invalidRestOption(catalog, key, "does not name a header");
    }
    checkHeaderText(key, value);
    headers[absl::AsciiStrToLower(name)] = value;
  }
  return headers;
}

void RestOptions::checkHeaderText(const std::string& key, std::string_view text) const {
  if (std::ranges::any_of(text, absl::ascii_iscntrl)) {
    throw errors::invalidRestOption(catalog, key, "cannot hold a control character");
  }
}

}  // namespace cerium::iceberg
