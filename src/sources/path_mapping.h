#pragma once

// `cerium.paths.map` lets a script that names a cluster's paths run on a local copy.

#include <optional>
#include <string>
#include <string_view>

#include "base/sql_conf.h"

namespace cerium {

/// The absolute local path for a path, a `file:` URI, or a URL under a prefix that is mapped. The
/// longest prefix wins. Raises for any other URL, and for one that `..` takes out of its folder.
std::string localPathOf(std::string_view path, const SqlConf& conf);
/// Nothing where that raises: for a URL that stands for no folder here.
std::optional<std::string> tryLocalPathOf(std::string_view path, const SqlConf& conf);

bool isMappedPath(std::string_view path, const SqlConf& conf);

/// As `localPathOf`, but the URL of an object that is not mapped stays one, in its normal form.
std::string resolvePath(std::string_view path, const SqlConf& conf);
std::optional<std::string> tryResolvePath(std::string_view path, const SqlConf& conf);

/// Raises INVALID_CONF_VALUE unless the text is a list of `PREFIX=FOLDER`, with commas between.
void checkPathMapping(std::string_view key, std::string_view text);

}  // namespace cerium
