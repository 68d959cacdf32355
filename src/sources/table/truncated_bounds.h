#pragma once

// Cuts the bounds of a STRING to some code points, and those of a BINARY to some bytes. A value of
// another type stays as it is. A string comes out as valid UTF-8, even if it was not.

#include <optional>

#include "types/value.h"

namespace cerium {

/// No greater than the value.
Value truncateLowerBound(const Value& value, size_t maxLength);
/// No less than the value. Nothing if there is none so short.
std::optional<Value> truncateUpperBound(const Value& value, size_t maxLength);

}  // namespace cerium
