#include "sources/s3/requests.h"

#include <fmt/format.h>

#include "sources/io/store_errors.h"

namespace cerium::s3 {
namespace {

bool asksToSlowDown(const Failure& failure) {
  return failure.status == 429 || failure.code == "SlowDown" || failure.code == "Throttling";
}

bool mayPass(const Failure& failure) {
  return failure.status == 0 || failure.status == 408 ||
         (failure.status >= 500 && failure.status != 501) || failure.code == "InternalError" ||
         failure.code == "RequestTimeout" || failure.code == "ConditionalRequestConflict" ||
         failure.code == "OperationAborted" ||
         failure.code == "RequestTimeTooSkewed";  // The SDK has set its clock by that reply.
}

}  // namespace

Error Failure::toError(std::string_view action, std::string_view url,
                       std::string_view endpoint) const {
  const auto error = [&](std::string_view cause, std::string_view reason) {
    return errors::objectStoreFailure(cause, action, url, reason);
  };
  const std::string_view store = endpoint.empty() ? "Amazon S3" : endpoint;
  if (status == 0) {
    return error("UNREACHABLE", fmt::format("no whole reply came from {} ({})", store, message));
  }
  if (code == "NoSuchBucket") {
    return error("NO_SUCH_BUCKET", fmt::format("{} has no such bucket", store));
  }
  const std::string reply = code.empty() ? fmt::format("HTTP {}", status)
                                         : fmt::format("HTTP {}, {}: {}", status, code, message);
  if (status == 401 || status == 403 || code == "ExpiredToken" || code == "InvalidToken") {
    return error("ACCESS_DENIED", fmt::format("{} denies access ({})", store, reply));
  }
  const bool isElsewhere = status == 301 || status == 307 || code == "AuthorizationHeaderMalformed";
  return error(
      "REQUEST_FAILED",
      fmt::format("{} replied with {}{}", store, reply,
                  isElsewhere ? ". Check fs.s3a.endpoint and fs.s3a.endpoint.region" : ""));
}

bool Attempts::retries(const Failure& failure) {
  const bool isThrottled = asksToSlowDown(failure);
  if (sdk_.isStopped() || !(isThrottled || mayPass(failure))) return false;
  const Backoff& backoff = isThrottled ? options_.throttledBackoff : options_.backoff;
  int& count = isThrottled ? numThrottled_ : numRetries_;
  if (count >= backoff.numRetries) return false;
  backoff.wait(count++);
  return true;
}

}  // namespace cerium::s3
