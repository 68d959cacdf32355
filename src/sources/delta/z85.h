#pragma once

// ZeroMQ's Base85, in which five characters stand for four bytes.

#include <optional>
#include <string>
#include <string_view>

namespace cerium::delta {

/// Fills the last group with zeros.
std::string encodeZ85(std::string_view bytes);
/// Nothing for a text that is not such an encoding.
std::optional<std::string> decodeZ85(std::string_view text);

}  // namespace cerium::delta
