#pragma once

// The location of a database, a table or a partition is an absolute path, or a URL. It is stored
// and shown as such, and a `Location` maps it to a folder at each use.

#include <optional>
#include <string>
#include <string_view>

namespace cerium {

/// What a user wrote as a location. One that is relative starts at the location `base`.
std::string resolveLocation(std::string_view text, const std::string& base);

/// The path from `base` to the location, which is `.` if they are the same. Nothing if it lies
/// elsewhere.
std::optional<std::string> relativeLocation(std::string_view location, std::string_view base);

/// `file:/data/sales`, or the URL that it is.
std::string locationUri(std::string_view location);

}  // namespace cerium
