#pragma once

#include <optional>

#include "sources/iceberg/rest/rest_options.h"

namespace cerium::iceberg {

/// Says who asks: by a `token`, by tokens that OAuth gives for a `credential`, or by a password.
/// Any thread may use it.
class AuthSession {
 public:
  /// Raises for a way of logging in that Cerium lacks.
  explicit AuthSession(RestOptions options);

  /// The value of the header, or nothing. It fetches a token if the last is about to expire.
  std::optional<std::string> authorization(const HttpClient& http);
  /// For a value that the server has refused. Returns whether there may be a better one.
  bool discard(const std::string& refused);

 private:
  using Clock = std::chrono::system_clock;

  void fetchToken(const HttpClient& http);

  RestOptions options_;
  /// Empty unless tokens can be fetched.
  std::string credential_;
  std::mutex mutex_;
  std::optional<std::string> value_;
  Clock::time_point renewal_ = Clock::time_point::max();
};

}  // namespace cerium::iceberg
