#include "sources/iceberg/rest/auth_session.h"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <fmt/format.h>

#include "sources/iceberg/rest/rest_errors.h"
#include "sources/table/json.h"

namespace cerium::iceberg {
namespace {

constexpr std::string_view kLogIn = "get a token for its credential";

std::string authTypeOf(const RestOptions& options) {
  if (absl::AsciiStrToLower(options.text("rest.sigv4-enabled")) == "true") return "sigv4";
  return absl::AsciiStrToLower(options.text("rest.auth.type", "oauth2"));
}

std::string tokenUrlOf(const RestOptions& options) {
  const std::string given = options.text("oauth2-server-uri", "v1/oauth/tokens");
  if (given.contains("://")) return options.url("oauth2-server-uri");
  return fmt::format("{}{}{}", options.url("uri"), given.starts_with('/') ? "" : "/", given);
}

}  // namespace

AuthSession::AuthSession(RestOptions options) : options_(std::move(options)) {
  const std::string type = authTypeOf(options_);
  if (type == "basic") {
    value_ = "Basic " + absl::Base64Escape(options_.text("rest.auth.basic.username") + ":" +
                                           options_.text("rest.auth.basic.password"));
  } else if (type == "oauth2") {
    credential_ = options_.text("credential");
    const std::string token = options_.text("token");
    options_.checkHeaderText("token", token);
    if (!token.empty()) value_ = "Bearer " + token;
  } else if (type != "none") {
    throw errors::notImplemented(
        fmt::format("logging in by {}, as the catalog `{}` asks,", type, options_.catalog));
  }
}

std::optional<std::string> AuthSession::authorization(const HttpClient& http) {
  const std::scoped_lock lock(mutex_);
  if (!credential_.empty() && (!value_ || Clock::now() >= renewal_)) fetchToken(http);
  return value_;
}

bool AuthSession::discard(const std::string& refused) {
  const std::scoped_lock lock(mutex_);
  if (credential_.empty()) return false;
  if (value_ == refused) value_.reset();
  return true;
}

void AuthSession::fetchToken(const HttpClient& http) {
  // It is `id:secret`, or a secret alone.
  const size_t colon = credential_.find(':');
  HttpRequest request{
      .method = "POST",
      .url = tokenUrlOf(options_),
      .headers = options_.headers(),
      .body =
          formEncode({{"grant_type", "client_credentials"},
                      {"client_id", colon == std::string::npos ? "" : credential_.substr(0, colon)},
                      {"client_secret", credential_.substr(colon + 1)},
                      {"scope", options_.text("scope", "catalog")},
                      {"audience", options_.text("audience")},
                      {"resource", options_.text("resource")}})};
  request.headers["content-type"] = "application/x-www-form-urlencoded";
  const Clock::time_point asked = Clock::now();
  const HttpReply reply = http.send(request);
  if (!reply.isSuccess()) throw errors::restRequestFailed(options_.catalog, kLogIn, reply);
  try {
    constexpr double kLongestLife = 24 * 3600;
    constexpr double kUsedShare = 0.9;
    const Json granted = parseJson(reply.body);
    const std::string token = granted.at("access_token");
    options_.checkHeaderText("token", token);
    const bool expires = granted.contains("expires_in") && granted["expires_in"].is_number();
    const double seconds = expires ? granted["expires_in"].get<double>() : kLongestLife;
    value_ = "Bearer " + token;
    renewal_ = asked + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(
                           kUsedShare * std::clamp(seconds, 0.0, kLongestLife)));
  } catch (const Json::exception&) {
    // The parser's message would quote the reply, with any token in it.
    throw errors::malformedRestReply(options_.catalog, kLogIn, "it has no access_token");
  }
}

}  // namespace cerium::iceberg
