#pragma once

#include <optional>
#include <string_view>

namespace cerium::connect {

/// The SQLSTATE that Spark 4.1 gives a condition. Nothing for a condition that only Cerium has.
std::optional<std::string_view> sqlStateOf(std::string_view condition);

}  // namespace cerium::connect
