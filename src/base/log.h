#pragma once

#include <string_view>

namespace cerium {

/// Writes a line to standard error, about something that does not stop the work.
void logWarning(std::string_view message);

}  // namespace cerium
