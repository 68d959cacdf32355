#include "sources/delta/z85.h"

#include <cstdint>

namespace cerium::delta {
namespace {

constexpr std::string_view kZ85Digits =
    "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#";
constexpr size_t kGroupBytes = 4;
constexpr size_t kGroupDigits = 5;

}  // namespace

std::string encodeZ85(std::string_view bytes) {
  std::string text;
  for (size_t start = 0; start < bytes.size(); start += kGroupBytes) {
    uint32_t group = 0;
    for (size_t i = start; i < start + kGroupBytes; ++i) {
      group = (group << 8) | (i < bytes.size() ? static_cast<uint8_t>(bytes[i]) : 0);
    }
    text.append(kGroupDigits, ' ');
    for (size_t i = 1; i <= kGroupDigits; ++i, group /= kZ85Digits.size()) {
      text[text.size() - i] = kZ85Digits[group % kZ85Digits.size()];
    }
  }
  return text;
}

std::optional<std::string> decodeZ85(std::string_view text) {
  if (text.size() % kGroupDigits != 0) return std::nullopt;
  std::string bytes;
  for (size_t start = 0; start < text.size(); start += kGroupDigits) {
    uint64_t group = 0;
    for (const char character : text.substr(start, kGroupDigits)) {
      const size_t digit = kZ85Digits.find(character);
      if (digit == std::string_view::npos) return std::nullopt;
      group = (group * kZ85Digits.size()) + digit;
    }
    if (group > UINT32_MAX) return std::nullopt;
    for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(group >> shift);
  }
  return bytes;
}

}  // namespace cerium::delta
