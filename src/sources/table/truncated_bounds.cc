#include "sources/table/truncated_bounds.h"

#include <simdutf.h>

namespace cerium {
namespace {

constexpr char32_t kMaxCodePoint = 0x10FFFF;
constexpr char32_t kBeforeSurrogates = 0xD7FF;
constexpr char32_t kAfterSurrogates = 0xE000;

bool startsCodePoint(char byte) { return (byte & 0xC0) != 0x80; }

std::string_view prefixOf(const Value& value, size_t maxLength) {
  const std::string_view bytes = value.asBytes();
  if (!value.type().isString()) return bytes.substr(0, maxLength);
  const size_t numValid = simdutf::validate_utf8_with_errors(bytes.data(), bytes.size()).count;
  size_t size = 0;
  for (size_t length = 0; size < numValid; ++size) {
    if (startsCodePoint(bytes[size]) && length++ == maxLength) break;
  }
  return bytes.substr(0, size);
}

// These give the least value of no greater length that is above all those with the prefix.

std::optional<std::string> nextBytes(std::string_view prefix) {
  std::string next(prefix.substr(0, prefix.find_last_not_of('\xFF') + 1));
  if (next.empty()) return std::nullopt;
  next.back() = static_cast<char>(static_cast<uint8_t>(next.back()) + 1);
  return next;
}

std::optional<std::string> nextText(std::string_view prefix) {
  std::u32string points(prefix.size(), 0);
  points.resize(simdutf::convert_valid_utf8_to_utf32(prefix.data(), prefix.size(), points.data()));
  points.resize(points.find_last_not_of(kMaxCodePoint) + 1);
  if (points.empty()) return std::nullopt;
  points.back() = points.back() == kBeforeSurrogates ? kAfterSurrogates : points.back() + 1;
  std::string next(points.size() * sizeof(char32_t), 0);
  next.resize(simdutf::convert_valid_utf32_to_utf8(points.data(), points.size(), next.data()));
  return next;
}

bool canBeCut(const Value& value) {
  return !value.isNull() && (value.type().isString() || value.type().is(TypeKind::kBinary));
}

}  // namespace

Value truncateLowerBound(const Value& value, size_t maxLength) {
  if (!canBeCut(value)) return value;
  return Value::ofBytes(value.type(), std::string(prefixOf(value, maxLength)));
}

std::optional<Value> truncateUpperBound(const Value& value, size_t maxLength) {
  if (!canBeCut(value)) return value;
  const std::string_view prefix = prefixOf(value, maxLength);
  if (prefix.size() == value.asBytes().size()) return value;
  std::optional<std::string> next = value.type().isString() ? nextText(prefix) : nextBytes(prefix);
  if (!next) return std::nullopt;
  return Value::ofBytes(value.type(), *std::move(next));
}

}  // namespace cerium
