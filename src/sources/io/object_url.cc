#include "sources/io/object_url.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>

#include "sources/io/store_errors.h"

namespace cerium {
namespace {

/// The size of `s3a://bucket`.
size_t sizeOfBucketUrl(std::string_view url) {
  const size_t start = url.find("://") + 3;
  const size_t end = std::min(url.find('/', start), url.size());
  const std::string_view bucket = url.substr(start, end - start);
  // A secret may hold a slash, so the `@` after it need not come before the first.
  if (bucket.contains(':') || bucket.contains('@')) {
    throw errors::invalidObjectUrl(fmt::format("{}...", url.substr(0, start)),
                                   "a URL holds neither credentials nor a port. Set "
                                   "fs.s3a.access.key, fs.s3a.secret.key and fs.s3a.endpoint");
  }
  const auto isAllowed = [](char each) {
    return absl::ascii_isalnum(each) || each == '.' || each == '-' || each == '_';
  };
  if (bucket.empty() || !absl::ascii_isalnum(bucket.front()) ||
      !std::ranges::all_of(bucket, isAllowed)) {
    throw errors::invalidObjectUrl(url, "it does not start with the name of a bucket");
  }
  return end;
}

}  // namespace

bool isObjectUrl(std::string_view path) {
  return path.starts_with("s3://") || path.starts_with("s3a://") || path.starts_with("s3n://");
}

ObjectUrl::ObjectUrl(std::string_view url) {
  const size_t start = url.find("://") + 3;
  const size_t end = sizeOfBucketUrl(url);
  bucket = url.substr(start, end - start);
  const bool keepsSlashes = url.starts_with("s3://");
  for (const char each : url.substr(std::min(end + 1, url.size()))) {
    if (keepsSlashes || each != '/' || !(key.empty() || key.ends_with('/'))) key += each;
  }
  // HTTP would resolve these, even into another bucket.
  for (const std::string_view part : absl::StrSplit(key, '/')) {
    if (part == "." || part == "..") throw errors::invalidObjectUrl(url, "it holds `.` or `..`");
  }
}

std::string normalizeObjectUrl(std::string_view url) {
  const size_t root = sizeOfBucketUrl(url);
  std::string normal(url.substr(0, root));
  for (const std::string_view part : absl::StrSplit(url.substr(root), '/', absl::SkipEmpty())) {
    if (part == "..") {
      if (normal.size() == root) throw errors::invalidObjectUrl(url, "it leads out of its bucket");
      normal.resize(normal.rfind('/'));
    } else if (part != ".") {
      normal.append("/").append(part);
    }
  }
  return normal;
}

}  // namespace cerium
