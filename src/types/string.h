#pragma once

#include <bit>
#include <compare>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace cerium {

/// A string or binary value in 16 bytes. Up to 12 bytes are held inline, padded with zeros. A
/// longer value points at bytes that something else owns, and keeps its first four here, so that
/// most comparisons never follow the pointer.
class String {
 public:
  static constexpr uint32_t kInlineSize = 12;

  String() = default;

  explicit String(std::string_view text) : size_(static_cast<uint32_t>(text.size())), bytes_{} {
    if (isInline()) {
      text.copy(bytes_, size_);
    } else {
      const char* pointer = text.data();
      std::memcpy(bytes_, pointer, kPrefixSize);
      std::memcpy(bytes_ + kPrefixSize, static_cast<const void*>(&pointer), sizeof(pointer));
    }
  }

  uint32_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool isInline() const { return size_ <= kInlineSize; }

  /// An inline value's bytes live in this object, so it must outlive their use.
  const char* data() const [[clang::lifetimebound]] {
    return isInline() ? bytes_ : std::bit_cast<const char*>(tail());
  }
  std::string_view view() const [[clang::lifetimebound]] { return {data(), size_}; }

  /// The size and the first four bytes.
  uint64_t head() const { return word(0); }
  /// The other eight inline bytes, or the pointer.
  uint64_t tail() const { return word(1); }

  bool operator==(const String& other) const {
    if (head() != other.head()) return false;
    return tail() == other.tail() || (!isInline() && view() == other.view());
  }

  /// By unsigned bytes, which for UTF-8 is by code point.
  std::strong_ordering operator<=>(const String& other) const {
    const auto prefix = std::byteswap(static_cast<uint32_t>(head() >> 32));
    const auto otherPrefix = std::byteswap(static_cast<uint32_t>(other.head() >> 32));
    return prefix != otherPrefix ? prefix <=> otherPrefix : view() <=> other.view();
  }

 private:
  static constexpr uint32_t kPrefixSize = 4;

  uint64_t word(size_t index) const {
    uint64_t bits = 0;
    std::memcpy(&bits, reinterpret_cast<const char*>(this) + (index * sizeof(bits)), sizeof(bits));
    return bits;
  }

  alignas(8) uint32_t size_;
  char bytes_[kInlineSize];
};

static_assert(sizeof(String) == 16 && std::endian::native == std::endian::little);

}  // namespace cerium
