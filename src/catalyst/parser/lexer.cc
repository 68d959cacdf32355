#include "catalyst/parser/lexer.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>

#include <algorithm>
#include <array>

namespace cerium {
namespace {

/// A longer one stands before its prefixes.
constexpr auto kLongSymbols =
    std::to_array<std::string_view>({"<=>", ">>>", "<=", ">=", "<>", "!=", "==", "!<", "!>", "<<",
                                     ">>", "||", "|>", "::", "->", "=>"});

/// Text pasted from documents has these.
constexpr auto kWideSpaces = std::to_array<std::string_view>(
    {"\u00A0", "\u1680", "\u2000", "\u2001", "\u2002", "\u2003", "\u2004", "\u2005", "\u2006",
     "\u2007", "\u2008", "\u2009", "\u200A", "\u2028", "\u202F", "\u205F", "\u3000"});

class Lexer {
 public:
  explicit Lexer(const Origin& source)
      : text_(std::string_view(*source.sqlText).substr(0, source.stop)), position_(source.start) {}

  Token next() {
    while (skipSpace() || skipLineComment() || skipBracketedComment()) {
    }
    const uint32_t start = position_;
    Token token{.kind = scan(), .start = start, .stop = position_};
    if (token.kind == TokenKind::kWord || token.kind == TokenKind::kSymbol) {
      token.spelling = absl::AsciiStrToUpper(text_.substr(start, position_ - start));
    }
    return token;
  }

 private:
  char at(size_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }
  bool startsWith(size_t offset, std::string_view prefix) const {
    return text_.substr(offset).starts_with(prefix);
  }

  size_t spaceLength(size_t offset) const {
    if (absl::ascii_isascii(at(offset))) return absl::ascii_isspace(at(offset)) ? 1 : 0;
    for (const std::string_view space : kWideSpaces) {
      if (startsWith(offset, space)) return space.size();
    }
    return 0;
  }

  bool isWordByte(size_t offset) const {
    const char byte = at(offset);
    if (absl::ascii_isascii(byte)) return absl::ascii_isalnum(byte) || byte == '_';
    return spaceLength(offset) == 0;
  }

  size_t endOfDigits(size_t offset) const {
    while (absl::ascii_isdigit(at(offset))) ++offset;
    return offset;
  }

  bool skipSpace() {
    const size_t length = spaceLength(position_);
    position_ += length;
    return length > 0;
  }

  /// A backslash at the end of the line continues the comment.
  bool skipLineComment() {
    if (!startsWith(position_, "--")) return false;
    while (position_ < text_.size() && at(position_) != '\n' && at(position_) != '\r') {
      position_ += startsWith(position_, "\\\n") ? 2 : 1;
    }
    return true;
  }

  /// These nest. A hint is no comment, and opens nothing within one.
  bool skipBracketedComment() {
    if (!startsWith(position_, "/*") || at(position_ + 2) == '+') return false;
    int depth = 1;
    for (size_t offset = position_ + 2; offset < text_.size();) {
      const bool opens = startsWith(offset, "/*") && at(offset + 2) != '+';
      const bool closes = startsWith(offset, "*/");
      offset += opens || closes ? 2 : 1;
      depth += static_cast<int>(opens) - static_cast<int>(closes);
      if (depth == 0) {
        position_ = offset;
        return true;
      }
    }
    return false;
  }

  TokenKind scan() {
    if (position_ >= text_.size()) return TokenKind::kEnd;
    const char first = at(position_);
    const char second = at(position_ + 1);
    if (scanHintBracket()) return TokenKind::kSymbol;
    if (first == '/' && second == '*') return unclosed();
    if (first == '`') return scanQuoted(TokenKind::kBackquoted);
    if (first == '\'') return scanQuoted(TokenKind::kString);
    if (first == '"') return scanQuoted(TokenKind::kDoubleQuoted);
    if ((first == 'r' || first == 'R') && (second == '\'' || second == '"')) return scanRawString();
    if (scanNumber()) return TokenKind::kNumber;
    if (isWordByte(position_)) {
      while (isWordByte(position_)) ++position_;
      return TokenKind::kWord;
    }
    const auto* symbol = std::ranges::find_if(
        kLongSymbols, [&](std::string_view each) { return startsWith(position_, each); });
    position_ += symbol == kLongSymbols.end() ? 1 : symbol->size();
    return TokenKind::kSymbol;
  }

  bool scanHintBracket() {
    const std::string_view bracket = inHint_ ? "*/" : "/*+";
    if (!startsWith(position_, bracket)) return false;
    position_ += bracket.size();
    inHint_ = !inHint_;
    return true;
  }

  TokenKind unclosed() {
    position_ = text_.size();
    return TokenKind::kUnclosed;
  }

  TokenKind scanQuoted(TokenKind kind) {
    const char quote = at(position_++);
    while (position_ < text_.size()) {
      const char byte = at(position_++);
      if (byte == quote && at(position_) != quote) return kind;
      if (byte == quote || (byte == '\\' && kind != TokenKind::kBackquoted)) ++position_;
    }
    return unclosed();
  }

  TokenKind scanRawString() {
    const size_t closing = text_.find(at(position_ + 1), position_ + 2);
    if (closing == std::string_view::npos) return unclosed();
    position_ = closing + 1;
    return TokenKind::kString;
  }

  /// A name may start with digits, so `1d` is a number and `1day` is not.
  bool scanNumber() {
    const size_t wholeEnd = endOfDigits(position_);
    size_t end = at(wholeEnd) == '.' ? endOfDigits(wholeEnd + 1) : wholeEnd;
    if (wholeEnd == position_ && end <= position_ + 1) return false;
    if (absl::ascii_toupper(at(end)) == 'E') {
      const size_t digits = end + (at(end + 1) == '+' || at(end + 1) == '-' ? 2 : 1);
      if (endOfDigits(digits) > digits) end = endOfDigits(digits);
    }
    const std::string_view suffixes = end == wholeEnd ? "DFLSY" : "DF";
    if (absl::StartsWithIgnoreCase(text_.substr(end), "BD")) {
      end += 2;
    } else if (suffixes.contains(absl::ascii_toupper(at(end)))) {
      end += 1;
    }
    if (isWordByte(end)) return false;
    position_ = end;
    return true;
  }

  std::string_view text_;
  uint32_t position_;
  bool inHint_ = false;
};

}  // namespace

std::vector<Token> tokenize(const Origin& source) {
  Lexer lexer(source);
  std::vector<Token> tokens = {lexer.next()};
  while (tokens.back().kind != TokenKind::kEnd) tokens.push_back(lexer.next());
  return tokens;
}

}  // namespace cerium
