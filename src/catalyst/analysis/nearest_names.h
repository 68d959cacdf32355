#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cerium {

/// The few candidates that are most like a name that was not found, the nearest first. A candidate
/// with a qualifier is judged by as many of its parts as the name has.
std::vector<std::string> nearestNames(std::string_view name, std::vector<std::string> candidates);

}  // namespace cerium
