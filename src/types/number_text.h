#pragma once

// Floating-point numbers as Java reads and writes them.

#include <optional>
#include <string>
#include <string_view>

namespace cerium {

/// The shortest digits that identify the value: `100.0`, `1.0E7`, `1.25E-4`, `NaN`, `-Infinity`.
std::string formatDouble(double value);
std::string formatFloat(float value);

/// Reads what a cast does: `1e3`, `2.5d`, `inf`, `NaN`, with any spaces around.
std::optional<double> parseDouble(std::string_view text);
std::optional<float> parseFloat(std::string_view text);

/// Without the spaces and control characters at either end, which casts from text ignore.
std::string_view trimAll(std::string_view text);

}  // namespace cerium
