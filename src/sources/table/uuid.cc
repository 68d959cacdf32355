#include "sources/table/uuid.h"

#include <absl/random/random.h>
#include <absl/strings/escaping.h>

#include <algorithm>

namespace cerium {
namespace {

constexpr std::array<size_t, 4> kHyphens = {8, 13, 18, 23};

}  // namespace

Uuid Uuid::random() {
  thread_local absl::BitGen generator;
  Uuid uuid{std::bit_cast<std::array<uint8_t, kSize>>(std::array{generator(), generator()})};
  uuid.bytes[6] = (uuid.bytes[6] & 0x0F) | 0x40;
  uuid.bytes[8] = (uuid.bytes[8] & 0x3F) | 0x80;
  return uuid;
}

std::optional<Uuid> Uuid::parse(std::string_view text) {
  if (text.size() != (2 * kSize) + kHyphens.size()) return std::nullopt;
  std::string digits;
  for (size_t i = 0; i < text.size(); ++i) {
    if (!std::ranges::contains(kHyphens, i)) {
      digits += text[i];
    } else if (text[i] != '-') {
      return std::nullopt;
    }
  }
  std::string bytes;
  return absl::HexStringToBytes(digits, &bytes) ? fromBytes(bytes) : std::nullopt;
}

std::optional<Uuid> Uuid::fromBytes(std::string_view bytes) {
  if (bytes.size() != kSize) return std::nullopt;
  Uuid uuid;
  std::ranges::copy(bytes, uuid.bytes.begin());
  return uuid;
}

std::string Uuid::toString() const {
  std::string text = absl::BytesToHexString(view());
  for (const size_t place : kHyphens) text.insert(place, 1, '-');
  return text;
}

}  // namespace cerium
