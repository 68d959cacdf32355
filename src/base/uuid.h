#pragma once

#include <string>

namespace cerium {

/// Of version 4, in lower case.
std::string randomUuid();

}  // namespace cerium
