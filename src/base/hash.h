#pragma once

#include <cstdint>
#include <string_view>

namespace cerium {

/// Spreads every bit of `value` over the result, with one wide multiplication.
constexpr uint64_t mixBits(uint64_t value) {
  const __uint128_t product =
      static_cast<__uint128_t>(value ^ 0x2D358DCCAA6C78A5) * 0x9E3779B97F4A7C15;
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
}

/// Adds `value` to a running hash. Order matters.
constexpr uint64_t combineHashes(uint64_t seed, uint64_t value) {
  return mixBits((seed * 0xD6E8FEB86659FD93) + value);
}

/// The same in every process, unlike std::hash and absl::Hash, so plans do not vary between runs.
uint64_t hashBytes(std::string_view bytes);

}  // namespace cerium
