#include "base/log.h"

#include <fmt/format.h>

#include <iostream>

namespace cerium {

void logWarning(std::string_view message) { std::cerr << fmt::format("WARN {}\n", message); }

}  // namespace cerium
