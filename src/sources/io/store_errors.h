#pragma once

#include <string_view>

#include "base/error.h"

namespace cerium::errors {

Error fileChanged(std::string_view path);
Error invalidObjectUrl(std::string_view url, std::string_view reason);

/// `cause` ends the condition's name: NO_SUCH_BUCKET, ACCESS_DENIED, NO_CREDENTIALS, UNREACHABLE or
/// REQUEST_FAILED. These are no FAILED_READ_FILE, which `ignoreCorruptFiles` would pass over.
Error objectStoreFailure(std::string_view cause, std::string_view action, std::string_view url,
                         std::string_view reason);
/// It does not show the value, which may be a secret.
Error invalidStoreSetting(std::string_view key, std::string_view requirement);

}  // namespace cerium::errors
