#pragma once

// Retries, and the errors of requests that fail for good.

#include <aws/core/client/AWSError.h>
#include <aws/core/client/CoreErrors.h>

#include "base/error.h"
#include "sources/s3/sdk.h"

namespace cerium::s3 {

/// What the SDK reports of a request, for any service.
struct Failure {
  /// Zero if no whole reply came.
  int status = 0;
  /// `NoSuchKey`. A reply to HEAD has none.
  std::string code;
  std::string message;

  template <class Errors>
  static Failure of(const Aws::Client::AWSError<Errors>& error) {
    const bool isCut = static_cast<int>(error.GetErrorType()) ==
                       static_cast<int>(Aws::Client::CoreErrors::NETWORK_CONNECTION);
    return {isCut ? 0 : std::max(0, static_cast<int>(error.GetResponseCode())),
            error.GetExceptionName(), error.GetMessage()};
  }

  bool meansNoObject() const { return status == 404 && (code.empty() || code == "NoSuchKey"); }
  /// `action` is a verb, as `read`.
  Error toError(std::string_view action, std::string_view url, std::string_view endpoint) const;
};

/// Counts the attempts at one request.
class Attempts {
 public:
  Attempts(const S3Options& options, const Sdk& sdk) : options_(options), sdk_(sdk) {}

  /// Whether to try again, which it says only once it has waited.
  bool retries(const Failure& failure);

 private:
  const S3Options& options_;
  const Sdk& sdk_;
  int numRetries_ = 0;
  int numThrottled_ = 0;
};

}  // namespace cerium::s3
