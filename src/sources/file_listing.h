#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sources/source_options.h"

namespace cerium {

/// The absolute local path for a path or a `file:` URI.
std::string qualifyPath(std::string_view path);

/// The data files at a qualified path, which may be a glob, in sorted order. As in Spark, names
/// that start with `_` or `.` are hidden, and a folder's own folders count only if the option
/// `recursiveFileLookup` is set.
std::vector<std::string> listFiles(const std::string& path, const SourceOptions& options);

}  // namespace cerium
