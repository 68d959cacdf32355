#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace cerium {

struct Uuid {
  static constexpr size_t kSize = 16;

  /// Of version 4.
  static Uuid random();
  /// From 36 characters, in either case.
  static std::optional<Uuid> parse(std::string_view text);
  static std::optional<Uuid> fromBytes(std::string_view bytes);

  /// In lower case.
  std::string toString() const;
  std::string_view view() const { return {reinterpret_cast<const char*>(bytes.data()), kSize}; }

  auto operator<=>(const Uuid&) const = default;

  /// The most significant comes first.
  std::array<uint8_t, kSize> bytes{};
};

}  // namespace cerium
