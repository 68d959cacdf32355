#include "sources/iceberg/rest/rest_client.h"

#include <absl/strings/strip.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sources/iceberg/rest/rest_errors.h"
#include "sources/lru_cache.h"

namespace cerium::iceberg {
namespace {

using StringMap = std::map<std::string, std::string>;

/// After that, a change of the server's configuration shows.
constexpr std::chrono::minutes kClientLife{10};

std::string withQuery(const std::string& url, const StringMap& query) {
  const std::string form = formEncode(query);
  return form.empty() ? url : fmt::format("{}{}{}", url, url.contains('?') ? '&' : '?', form);
}

bool logsInAlike(const RestOptions& left, const RestOptions& right) {
  constexpr std::array kKeys = {"token", "credential",     "oauth2-server-uri",
                                "scope", "rest.auth.type", "rest.sigv4-enabled"};
  return std::ranges::all_of(kKeys,
                             [&](const char* key) { return left.text(key) == right.text(key); });
}

}  // namespace

std::shared_ptr<const RestClient> RestClient::connect(const RestOptions& options) {
  constexpr size_t kCapacity = 16;
  // It is never destroyed, since curl's libraries may have ended by then.
  static auto& clients = *new LruCache<const RestClient>(kCapacity);
  std::string key = fmt::format("{:?} {}", options.catalog, options.properties);
  std::shared_ptr<const RestClient> client = clients.find(key);
  if (client && std::chrono::steady_clock::now() - client->start_ < kClientLife) return client;
  client = std::make_shared<RestClient>(options);
  clients.insert(std::move(key), client, 1);
  return client;
}

RestClient::RestClient(const RestOptions& given) {
  adopt(given);
  RestOptions merged = given;
  const std::string url =
      withQuery(given.url("uri") + "/v1/config", {{"warehouse", given.text("warehouse")}});
  read(send({.url = url}), "get its configuration", [&](const Json& config) {
    merged.properties = stringMapAt(config, "overrides");
    merged.properties.insert_range(given.properties);
    merged.properties.merge(stringMapAt(config, "defaults"));
  });
  adopt(std::move(merged));
}

void RestClient::adopt(RestOptions options) {
  if (!auth_ || !logsInAlike(options_, options)) auth_ = std::make_unique<AuthSession>(options);
  options_ = std::move(options);
  const std::string prefix = options_.text("prefix");
  baseUrl_ = fmt::format("{}/v1/{}{}", options_.url("uri"), absl::StripSuffix(prefix, "/"),
                         prefix.empty() ? "" : "/");
  headers_ = options_.headers();
  http_ = std::make_unique<HttpClient>(options_.connection());
}

HttpReply RestClient::get(const std::string& path, const StringMap& query) const {
  return send({.url = withQuery(baseUrl_ + path, query)});
}

HttpReply RestClient::post(const std::string& path, const Json& body,
                           const std::string& token) const {
  return send({.method = "POST",
               .url = baseUrl_ + path,
               .headers = {{"content-type", "application/json"}},
               .body = toJsonText(body),
               .isRepeatable = false},
              token);
}

// A second one would report that there is nothing to remove, or remove what another has made since.
HttpReply RestClient::remove(const std::string& path, const StringMap& query) const {
  return send(
      {.method = "DELETE", .url = withQuery(baseUrl_ + path, query), .isRepeatable = false});
}

HttpReply RestClient::send(HttpRequest request, const std::string& token) const {
  request.headers.insert_range(headers_);
  if (!token.empty()) {
    options_.checkHeaderText("token", token);
    request.headers["authorization"] = "Bearer " + token;
    return http_->send(request);
  }
  for (bool isFirst = true;; isFirst = false) {
    const std::optional<std::string> authorization = auth_->authorization(*http_);
    if (authorization) request.headers["authorization"] = *authorization;
    HttpReply reply = http_->send(request);
    // The server has done nothing for a token that it refuses, so any request can go again.
    const bool isRefused = authorization && (reply.status == 401 || reply.status == 419);
    if (!isRefused || !isFirst || !auth_->discard(*authorization)) return reply;
  }
}

void RestClient::read(const HttpReply& reply, std::string_view action,
                      absl::FunctionRef<void(Json&)> use) const try {
  if (!reply.isSuccess()) throw errors::restRequestFailed(options_.catalog, action, reply);
  Json body = parseJson(reply.body);
  if (!body.is_object())
    throw errors::malformedRestReply(options_.catalog, action, "it is no object");
  use(body);
} catch (const Json::parse_error&) {
  // The parser's message would quote the reply, which may hold credentials.
  throw errors::malformedRestReply(options_.catalog, action, "it is not JSON");
} catch (const Json::exception& error) {
  throw errors::malformedRestReply(options_.catalog, action, error.what());
}

StringMap stringMapAt(const Json& object, const char* key) {
  StringMap values;
  if (!object.contains(key)) return values;
  for (const auto& [name, value] : object[key].items()) {
    if (!value.is_null())
      values[name] = value.is_string() ? value.get<std::string>() : toJsonText(value);
  }
  return values;
}

}  // namespace cerium::iceberg
