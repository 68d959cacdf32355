#pragma once

// Names and strings as SQL text and error messages write them.

#include <string>
#include <string_view>

#include "types/data_type.h"

namespace cerium {

/// In backticks.
std::string quoteIdentifier(std::string_view name);
/// In backticks unless it is a plain identifier.
std::string quoteIfNeeded(std::string_view name);
/// As a string literal: `'it\'s'`.
std::string quoteString(std::string_view text);
/// As messages name a type: `"DECIMAL(10,2)"`, with the double quotes.
std::string quoteType(const DataType& type);

}  // namespace cerium
