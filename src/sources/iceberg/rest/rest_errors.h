#pragma once

#include "base/error.h"
#include "sources/iceberg/rest/http_client.h"

namespace cerium::iceberg {

/// What a server says of a failure. Both are empty if it does not speak the protocol.
struct RestFailure {
  /// `NoSuchTableException`
  std::string type;
  std::string message;

  /// From the protocol's ErrorModel, or from an error of OAuth.
  static RestFailure of(const HttpReply& reply);
};

/// `HTTP 403, ForbiddenException: ...`
std::string describeFailure(const HttpReply& reply);

}  // namespace cerium::iceberg

namespace cerium::errors {

// `action` is as `load the table db.t`.

Error restRequestFailed(std::string_view catalog, std::string_view action,
                        const iceberg::HttpReply& reply);
Error malformedRestReply(std::string_view catalog, std::string_view action,
                         std::string_view reason);
/// It does not show the value, which may be a secret.
Error invalidRestOption(std::string_view catalog, std::string_view key,
                        std::string_view requirement);
Error invalidRestName(std::string_view catalog, std::string_view name);

}  // namespace cerium::errors
