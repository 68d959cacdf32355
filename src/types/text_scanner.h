#pragma once

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

namespace cerium {

/// Reads a short text from left to right, for the parsers of single values.
class TextScanner {
 public:
  explicit TextScanner(std::string_view text) : rest_(text) {}

  bool atEnd() const { return rest_.empty(); }
  std::string_view rest() const { return rest_; }

  /// Moves past `expected` if it comes next.
  bool accept(char expected) {
    const bool found = rest_.starts_with(expected);
    if (found) rest_.remove_prefix(1);
    return found;
  }
  bool acceptIgnoringCase(std::string_view expected) {
    const bool found = absl::StartsWithIgnoreCase(rest_, expected);
    if (found) rest_.remove_prefix(expected.size());
    return found;
  }

  /// Moves past a sign if there is one, and says whether it is a minus.
  bool takeSign() { return !accept('+') && accept('-'); }

  template <class Test>
  std::string_view takeWhile(Test test) {
    const std::string_view taken(rest_.begin(), std::ranges::find_if_not(rest_, test));
    rest_.remove_prefix(taken.size());
    return taken;
  }
  std::string_view takeDigits() {
    return takeWhile([](char c) { return absl::ascii_isdigit(c); });
  }
  /// Whether there were any.
  bool skipSpaces() { return !takeWhile(absl::ascii_isspace).empty(); }
  /// All up to the next space.
  std::string_view takeWord() { return takeWhile(std::not_fn(absl::ascii_isspace)); }

  /// Nothing unless the number has that many digits. `maxDigits` is at most 18.
  std::optional<int64_t> takeNumber(size_t minDigits, size_t maxDigits) {
    const std::string_view digits = takeDigits();
    if (digits.size() < minDigits || digits.size() > maxDigits) return std::nullopt;
    int64_t number = 0;
    for (const char digit : digits) number = (number * 10) + (digit - '0');
    return number;
  }

 private:
  std::string_view rest_;
};

/// The whole microseconds in the digits after a second's point.
inline int64_t fractionToMicros(std::string_view digits) {
  int64_t micros = 0;
  for (size_t i = 0; i < 6; ++i) micros = (micros * 10) + (i < digits.size() ? digits[i] - '0' : 0);
  return micros;
}

}  // namespace cerium
