#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace cerium {

/// A set of node classes. Classes may share a bit, so "absent" is certain and "present" is not.
class TreePatterns {
 public:
  static constexpr TreePatterns all() {
    TreePatterns patterns;
    patterns.words_.fill(~uint64_t{0});
    return patterns;
  }

  static constexpr TreePatterns ofKind(uint64_t kindId) {
    TreePatterns patterns;
    patterns.words_[kindId / 64 % kWords] = uint64_t{1} << (kindId % 64);
    return patterns;
  }

  constexpr TreePatterns operator|(TreePatterns other) const {
    for (size_t i = 0; i < kWords; ++i) other.words_[i] |= words_[i];
    return other;
  }

  constexpr bool intersects(const TreePatterns& other) const {
    uint64_t common = 0;
    for (size_t i = 0; i < kWords; ++i) common |= words_[i] & other.words_[i];
    return common != 0;
  }

 private:
  static constexpr size_t kWords = 8;

  std::array<uint64_t, kWords> words_{};
};

/// A node class's name, without its namespace.
template <class T>
consteval std::string_view classNameOf() {
  const std::string_view signature = __PRETTY_FUNCTION__;  // "... [T = cerium::Filter]"
  const size_t start = signature.find_last_of(": ") + 1;
  return signature.substr(start, signature.size() - 1 - start);
}

/// Identifies a node class, by a hash of its name. An extension's classes need no registration.
template <class T>
inline constexpr uint64_t kKindId = [] {
  uint64_t hash = 0xCBF29CE484222325;
  for (const char letter : classNameOf<T>()) hash = (hash ^ letter) * 0x100000001B3;
  return hash ^ (hash >> 32);
}();

/// The classes whose nodes can be a T. For an abstract T, that is any.
template <class T>
inline constexpr TreePatterns kPatternsOf =
    std::is_final_v<T> ? TreePatterns::ofKind(kKindId<T>) : TreePatterns::all();

}  // namespace cerium
