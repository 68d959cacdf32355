#include "sources/iceberg/rest/http_client.h"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "sources/io/backoff.h"
#include "sources/io/certificates.h"

namespace cerium::iceberg {
namespace {

/// So that a server that never ends its reply cannot fill the memory.
constexpr size_t kMaxBodySize = size_t{1} << 30;

size_t appendToBody(char* bytes, size_t /*one*/, size_t size, void* target) {
  auto& body = *static_cast<std::string*>(target);
  if (body.size() + size > kMaxBodySize) return 0;
  body.append(bytes, size);
  return size;
}

int noteSending(void* reply, char* /*ip*/, char* /*ownIp*/, int /*port*/, int /*ownPort*/) {
  static_cast<HttpReply*>(reply)->wasSent = true;
  return CURL_PREREQFUNC_OK;
}

bool isWorthRetrying(const HttpRequest& request, const HttpReply& reply) {
  if (!reply.wasSent || reply.status == 429) return true;
  return request.isRepeatable &&
         std::ranges::contains(std::array{0, 408, 500, 502, 503, 504}, reply.status);
}

}  // namespace

HttpClient::~HttpClient() { std::ranges::for_each(idleHandles_, curl_easy_cleanup); }

HttpReply HttpClient::send(const HttpRequest& request) const {
  for (int retry = 0;; ++retry) {
    HttpReply reply = sendOnce(request);
    if (retry >= options_.numRetries || !isWorthRetrying(request, reply)) return reply;
    Backoff().wait(retry);
  }
}

HttpReply HttpClient::sendOnce(const HttpRequest& request) const {
  const Handle handle = takeHandle();
  curl_slist* headers = curl_slist_append(nullptr, "Expect:");
  const absl::Cleanup release = [&] {
    curl_easy_reset(handle);
    curl_slist_free_all(headers);
    const std::scoped_lock lock(mutex_);
    idleHandles_.push_back(handle);
  };
  for (const auto& [name, value] : request.headers) {
    const std::string line = value.empty() ? name + ";" : fmt::format("{}: {}", name, value);
    headers = curl_slist_append(headers, line.c_str());
  }
  HttpReply reply{.wasSent = false};
  configure(handle);
  curl_easy_setopt(handle, CURLOPT_URL, request.url.c_str());
  curl_easy_setopt(handle, CURLOPT_CUSTOMREQUEST, request.method.c_str());
  curl_easy_setopt(handle, CURLOPT_HTTPHEADER, headers);
  if (request.method == "POST") curl_easy_setopt(handle, CURLOPT_POSTFIELDS, request.body.c_str());
  // If a connection that it has kept closes without a reply, curl sends the request again.
  curl_easy_setopt(handle, CURLOPT_FRESH_CONNECT, request.isRepeatable ? 0L : 1L);
  curl_easy_setopt(handle, CURLOPT_PREREQFUNCTION, noteSending);
  curl_easy_setopt(handle, CURLOPT_PREREQDATA, &reply);
  curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, appendToBody);
  curl_easy_setopt(handle, CURLOPT_WRITEDATA, &reply.body);

  if (const CURLcode code = curl_easy_perform(handle); code != CURLE_OK) {
    reply.body = curl_easy_strerror(code);
    return reply;
  }
  long status = 0;
  curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &status);
  reply.status = static_cast<int>(status);
  return reply;
}

HttpClient::Handle HttpClient::takeHandle() const {
  static const CURLcode kStart = curl_global_init(CURL_GLOBAL_DEFAULT);
  const std::scoped_lock lock(mutex_);
  if (idleHandles_.empty()) {
    const Handle handle = kStart == CURLE_OK ? curl_easy_init() : nullptr;
    require(handle != nullptr, "curl cannot start");
    return handle;
  }
  const Handle handle = idleHandles_.back();
  idleHandles_.pop_back();
  return handle;
}

void HttpClient::configure(Handle handle) const {
  const long idleSeconds = std::chrono::ceil<std::chrono::seconds>(options_.idleTimeout).count();
  trustHostCertificates(handle);
  curl_easy_setopt(handle, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(handle, CURLOPT_PATH_AS_IS, 1L);
  curl_easy_setopt(handle, CURLOPT_ACCEPT_ENCODING, "gzip");
  curl_easy_setopt(handle, CURLOPT_CONNECTTIMEOUT_MS,
                   static_cast<long>(options_.connectTimeout.count()));
  curl_easy_setopt(handle, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(handle, CURLOPT_LOW_SPEED_TIME, idleSeconds);
  // As in Java, the environment's proxies do not count.
  curl_easy_setopt(handle, CURLOPT_PROXY, options_.proxy.c_str());
  curl_easy_setopt(handle, CURLOPT_NOPROXY, "");
  if (options_.proxyUser.empty()) return;
  curl_easy_setopt(handle, CURLOPT_PROXYUSERNAME, options_.proxyUser.c_str());
  curl_easy_setopt(handle, CURLOPT_PROXYPASSWORD, options_.proxyPassword.c_str());
}

std::string percentEncode(std::string_view text) {
  std::string encoded;
  for (const char byte : text) {
    if (absl::ascii_isalnum(byte) || std::string_view("-._").contains(byte)) {
      encoded += byte;
    } else {
      encoded += fmt::format("%{:02X}", static_cast<uint8_t>(byte));
    }
  }
  return encoded;
}

std::string formEncode(const std::map<std::string, std::string>& fields) {
  std::string form;
  for (const auto& [name, value] : fields) {
    if (value.empty()) continue;
    form += fmt::format("{}{}={}", form.empty() ? "" : "&", name, percentEncode(value));
  }
  return form;
}

}  // namespace cerium::iceberg
