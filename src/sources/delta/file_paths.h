#pragma once

// A log names files by URIs, in which some characters are escaped. No other path here has escapes.

#include <string>
#include <string_view>

namespace cerium::delta {

std::string encodeUri(std::string_view path);
std::string decodeUri(std::string_view uri);

/// The path of the file that a URI names, which may be relative to `folder`.
std::string resolveUri(std::string_view folder, std::string_view uri);

/// The same for all spellings of one URI, or of one local path.
std::string canonicalPath(std::string_view uri);
std::string_view withoutFileScheme(std::string_view path);

}  // namespace cerium::delta
