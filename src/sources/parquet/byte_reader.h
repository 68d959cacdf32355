#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <stdexcept>

namespace cerium::parquet {

/// Bytes that break the format. It never leaves this folder: the reader that knows the file and the
/// place turns it into an Error.
class FormatError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The bytes ended in the middle of something.
class TruncationError : public FormatError {
 public:
  TruncationError() : FormatError("the data ends too early") {}
};

[[noreturn, gnu::cold, gnu::noinline]] inline void failFormat(const char* problem) {
  throw FormatError(problem);
}

inline void checkFormat(bool holds, const char* problem) {
  if (!holds) failFormat(problem);
}

template <class T>
T loadUnaligned(const void* address) {
  T value;
  std::memcpy(&value, address, sizeof(T));
  return value;
}

/// Reads from the front of some bytes, and never past their end.
class ByteReader {
 public:
  explicit ByteReader(std::span<const uint8_t> bytes)
      : next_(bytes.data()), end_(bytes.data() + bytes.size()) {}

  const uint8_t* position() const { return next_; }
  size_t remaining() const { return end_ - next_; }

  std::span<const uint8_t> take(size_t size) {
    if (size > remaining()) failTruncated();
    next_ += size;
    return {next_ - size, size};
  }

  template <class T>
  T read() {
    return loadUnaligned<T>(take(sizeof(T)).data());
  }

  uint64_t varint() {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const uint64_t byte = read<uint8_t>();
      value |= (byte & 0x7F) << shift;
      if (byte < 0x80) return value;
    }
    failFormat("a number is too long");
  }

  int64_t zigzag() {
    const uint64_t value = varint();
    return static_cast<int64_t>((value >> 1) ^ -(value & 1));
  }

 private:
  [[noreturn, gnu::cold, gnu::noinline]] static void failTruncated() { throw TruncationError(); }

  const uint8_t* next_;
  const uint8_t* end_;
};

}  // namespace cerium::parquet
