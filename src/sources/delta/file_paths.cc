#include "sources/delta/file_paths.h"

#include <absl/strings/ascii.h>
#include <absl/strings/strip.h>
#include <fmt/format.h>

#include <charconv>

#include "sources/io/file_system.h"

namespace cerium::delta {
namespace {

bool isAbsoluteUri(std::string_view uri) {
  const size_t end = uri.find_first_of(":/=%");
  return uri.starts_with('/') || (end != std::string_view::npos && uri.substr(end, 2) == ":/");
}

}  // namespace

std::string encodeUri(std::string_view path) {
  std::string uri;
  for (const char byte : path) {
    if (absl::ascii_isalnum(byte) || std::string_view("_-!.~'()*,;$&+=/@").contains(byte)) {
      uri += byte;
    } else {
      uri += fmt::format("%{:02X}", static_cast<uint8_t>(byte));
    }
  }
  return uri;
}

std::string decodeUri(std::string_view uri) {
  if (!uri.contains('%')) return std::string(uri);
  std::string path;
  for (size_t i = 0; i < uri.size(); ++i) {
    uint8_t byte = uri[i];
    if (byte == '%' && i + 2 < uri.size() && absl::ascii_isxdigit(uri[i + 1]) &&
        absl::ascii_isxdigit(uri[i + 2])) {
      std::from_chars(uri.data() + i + 1, uri.data() + i + 3, byte, 16);
      i += 2;
    }
    path += static_cast<char>(byte);
  }
  return path;
}

std::string resolveUri(std::string_view folder, std::string_view uri) {
  return isAbsoluteUri(uri) ? decodeUri(uri) : joinPath(folder, decodeUri(uri));
}

std::string canonicalPath(std::string_view uri) { return decodeUri(withoutFileScheme(uri)); }

std::string_view withoutFileScheme(std::string_view path) {
  if (path.starts_with("file:/")) path.remove_prefix(std::string_view("file:").size());
  if (path.starts_with("///")) path.remove_prefix(2);
  return path;
}

}  // namespace cerium::delta
