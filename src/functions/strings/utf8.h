#pragma once

// Steps through UTF-8 as Spark does: a character's first byte alone gives its size, and a byte that
// cannot start one counts as a character. So any bytes are safe.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace cerium::utf8 {

/// The size of the character at `offset`, cut at the end of the text.
inline size_t characterSize(std::string_view text, size_t offset) {
  const auto first = static_cast<uint8_t>(text[offset]);
  if (first < 0xC2 || first > 0xF4) return 1;
  return std::min<size_t>(std::countl_one(first), text.size() - offset);
}

inline std::string_view characterAt(std::string_view text, size_t offset) {
  return text.substr(offset, characterSize(text, offset));
}

/// Whether eight more bytes follow, and all are ASCII.
inline bool asciiWordAt(std::string_view text, size_t offset) {
  uint64_t word = 0;
  if (offset + sizeof(word) > text.size()) return false;
  std::memcpy(&word, text.data() + offset, sizeof(word));
  return (word & 0x8080808080808080) == 0;
}

/// The size in bytes of the first `count` characters, or of the text if it has no more.
inline size_t prefixSize(std::string_view text, size_t count) {
  if (count >= text.size()) return text.size();
  size_t offset = 0;
  for (; count >= 8 && asciiWordAt(text, offset); count -= 8) offset += 8;
  for (; count > 0 && offset < text.size(); --count) offset += characterSize(text, offset);
  return offset;
}

inline size_t length(std::string_view text) {
  size_t offset = 0;
  while (asciiWordAt(text, offset)) offset += 8;
  size_t count = offset;
  for (; offset < text.size(); ++count) offset += characterSize(text, offset);
  return count;
}

// These replace `result` with the text in one case, by Unicode's rules for no language.

void toUpper(std::string_view text, std::string& result);
void toLower(std::string_view text, std::string& result);

}  // namespace cerium::utf8
