#include "types/quoting.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

#include <algorithm>

namespace cerium {

std::string quoteIdentifier(std::string_view name) {
  return "`" + absl::StrReplaceAll(name, {{"`", "``"}}) + "`";
}

std::string quoteIfNeeded(std::string_view name) {
  const bool isPlain =
      !name.empty() && !absl::ascii_isdigit(name.front()) &&
      std::ranges::all_of(name, [](char c) { return absl::ascii_isalnum(c) || c == '_'; });
  return isPlain ? std::string(name) : quoteIdentifier(name);
}

std::string quoteString(std::string_view text) {
  return "'" + absl::StrReplaceAll(text, {{"\\", "\\\\"}, {"'", "\\'"}}) + "'";
}

std::string quoteType(const DataType& type) { return '"' + type.sql() + '"'; }

}  // namespace cerium
