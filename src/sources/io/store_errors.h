#pragma once

#include <string_view>

#include "base/error.h"

namespace cerium::errors {

Error fileChanged(std::string_view path);

}  // namespace cerium::errors
