#pragma once

// The JSON of tables' metadata. What nlohmann's accessors throw is caught where the file is known.

#include <nlohmann/json.hpp>

namespace cerium {

/// It keeps the order of keys, and the members that Cerium does not know.
using Json = nlohmann::ordered_json;

// These are compiled once, since each costs seconds.

/// Throws Json::exception, also for a text that nests too deeply.
Json parseJson(std::string_view text);
/// With no spaces.
std::string toJsonText(const Json& value);

}  // namespace cerium
