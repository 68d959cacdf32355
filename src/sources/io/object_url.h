#pragma once

#include <string>
#include <string_view>

namespace cerium {

/// Whether its scheme is `s3`, `s3a` or `s3n`.
bool isObjectUrl(std::string_view path);

struct ObjectUrl {
  /// Raises if it has no bucket's name, or a part of its key is `.` or `..`.
  explicit ObjectUrl(std::string_view url);

  std::string bucket;
  /// Hadoop's schemes take several slashes for one, and `s3` does not.
  std::string key;
};

/// As Hadoop has it: without `.`, `..`, doubled slashes or a slash at the end.
std::string normalizeObjectUrl(std::string_view url);

}  // namespace cerium
