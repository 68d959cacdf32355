#pragma once

#include <string_view>

#include "base/error.h"

namespace cerium::errors {

/// `format` is the type's text in the C data interface.
Error unsupportedArrowType(std::string_view format);
Error arrowOffsetOverflow();
Error arrowIntervalOverflow();

}  // namespace cerium::errors
