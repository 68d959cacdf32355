// String literals and their escapes.

#include <absl/strings/str_replace.h>

#include <charconv>

#include "catalyst/parser/literals.h"

namespace cerium {
namespace {

constexpr char32_t kFirstHighSurrogate = 0xD800;
constexpr char32_t kFirstLowSurrogate = 0xDC00;
constexpr char32_t kLastSurrogate = 0xDFFF;
constexpr char32_t kLastCodePoint = 0x10FFFF;

/// As in Java, what is no character becomes a question mark.
void appendUtf8(std::string& out, char32_t code) {
  if (code > kLastCodePoint || (code >= kFirstHighSurrogate && code <= kLastSurrogate)) code = '?';
  if (code < 0x80) {
    out += static_cast<char>(code);
    return;
  }
  const int following = 1 + static_cast<int>(code >= 0x800) + static_cast<int>(code >= 0x10000);
  out += static_cast<char>((0xFF80 >> following) | (code >> (6 * following)));
  for (int i = following - 1; i >= 0; --i) {
    out += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
  }
}

/// Takes `prefix` and so many digits from the front of `text`, if they are there.
std::optional<char32_t> takeCode(std::string_view& text, std::string_view prefix, size_t digits,
                                 int base) {
  const size_t length = prefix.size() + digits;
  if (text.size() < length || !text.starts_with(prefix)) return std::nullopt;
  uint32_t code = 0;
  const char* end = text.data() + length;
  if (std::from_chars(end - digits, end, code, base).ptr != end) return std::nullopt;
  text.remove_prefix(length);
  return code;
}

/// `\u00e9`, `\U0001F600`, a pair of surrogates, or `\101`.
std::optional<char32_t> takeNumericEscape(std::string_view& text) {
  if (text[1] == '0' || text[1] == '1') return takeCode(text, "\\", 3, 8);
  if (text[1] == 'U') return takeCode(text, "\\U", 8, 16);
  const std::optional<char32_t> high = takeCode(text, "\\u", 4, 16);
  if (high < kFirstHighSurrogate || high >= kFirstLowSurrogate) return high;
  std::string_view rest = text;
  const std::optional<char32_t> low = takeCode(rest, "\\u", 4, 16);
  if (low < kFirstLowSurrogate || low > kLastSurrogate) return high;
  text = rest;
  return 0x10000 + ((*high - kFirstHighSurrogate) << 10) + (*low - kFirstLowSurrogate);
}

void appendEscaped(std::string& out, char letter) {
  constexpr std::string_view kLetters = "0bnrtZ";
  constexpr std::string_view kMeanings("\0\b\n\r\t\x1A", kLetters.size());
  // LIKE patterns need these two as they were written.
  if (letter == '%' || letter == '_') out += '\\';
  out += kLetters.contains(letter) ? kMeanings[kLetters.find(letter)] : letter;
}

void appendUnescaped(std::string& out, std::string_view body, char quote) {
  while (!body.empty()) {
    if (body[0] != '\\') {
      out += body[0];
      body.remove_prefix(body[0] == quote ? 2 : 1);
    } else if (const std::optional<char32_t> code = takeNumericEscape(body)) {
      appendUtf8(out, *code);
    } else {
      appendEscaped(out, body[1]);
      body.remove_prefix(2);
    }
  }
}

}  // namespace

std::string parseOneString(TokenStream& tokens) {
  if (!tokens.at(TokenKind::kString)) tokens.fail("a string");
  const std::string_view text = tokens.textOf(tokens.advance());
  const char quote = text.back();
  const std::string_view body = text.substr(1, text.size() - 2);
  const bool raw = text.front() != quote;
  if (raw) return std::string(body.substr(1));
  if (tokens.conf().get(conf::kEscapedStringLiterals)) {
    return absl::StrReplaceAll(body, {{std::string(2, quote), std::string(1, quote)}});
  }
  std::string value;
  appendUnescaped(value, body, quote);
  return value;
}

std::string parseString(TokenStream& tokens) {
  std::string value = parseOneString(tokens);
  while (tokens.at(TokenKind::kString)) value += parseOneString(tokens);
  return value;
}

}  // namespace cerium
