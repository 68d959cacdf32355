#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <string>
#include <vector>

namespace cerium::iceberg {

using HttpHeaders = std::map<std::string, std::string>;

struct HttpRequest {
  std::string method = "GET";
  std::string url;
  /// With their names in lower case.
  HttpHeaders headers;
  std::string body;
  /// Whether it does no harm to send it twice.
  bool isRepeatable = true;
};

struct HttpReply {
  /// Zero if no whole reply came. The body then says why.
  int status = 0;
  std::string body;
  /// False only if the server surely got none of the request.
  bool wasSent = true;

  bool isSuccess() const { return status >= 200 && status < 300; }
};

/// Keeps its connections for the next requests, and follows no redirection. Any thread may use it.
class HttpClient {
 public:
  struct Options {
    std::chrono::milliseconds connectTimeout;
    /// How long no byte may come.
    std::chrono::milliseconds idleTimeout;
    int numRetries = 0;
    /// `host:port`, or empty.
    std::string proxy;
    std::string proxyUser;
    std::string proxyPassword;
  };

  explicit HttpClient(Options options) : options_(std::move(options)) {}
  HttpClient(const HttpClient&) = delete;
  HttpClient& operator=(const HttpClient&) = delete;
  ~HttpClient();

  /// It tries again after a failure that may pass, if that is safe.
  HttpReply send(const HttpRequest& request) const;

 private:
  /// curl's `CURL`.
  using Handle = void*;

  HttpReply sendOnce(const HttpRequest& request) const;
  Handle takeHandle() const;
  void configure(Handle handle) const;

  Options options_;
  mutable std::mutex mutex_;
  mutable std::vector<Handle> idleHandles_;
};

/// So that it stays one segment of a path, or one value of a query or a form.
std::string percentEncode(std::string_view text);
/// `a=1&b=2`, without those whose values are empty.
std::string formEncode(const std::map<std::string, std::string>& fields);

}  // namespace cerium::iceberg
