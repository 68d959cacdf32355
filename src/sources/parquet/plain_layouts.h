#pragma once

// How values of each physical type are written as PLAIN. A layout gives a value's size and stores
// it, and may write up to 16 bytes past it.

#include <bit>

#include "sources/parquet/byte_writer.h"
#include "types/calendar.h"
#include "types/scalars.h"
#include "types/string.h"

namespace cerium::parquet {

inline constexpr int64_t kJulianDayOfEpoch = 2'440'588;

/// INT32, INT64, FLOAT and DOUBLE. Also a boolean, until it is packed into a bit.
template <class T>
struct NumberLayout {
  using Type = T;
  static size_t sizeOf(T /*value*/) { return sizeof(T); }
  static uint8_t* store(uint8_t* out, T value) { return storeUnaligned(out, value); }
};

using BooleanLayout = NumberLayout<uint8_t>;

struct ByteArrayLayout {
  using Type = String;
  static size_t sizeOf(const String& value) { return sizeof(uint32_t) + value.size(); }
  static uint8_t* store(uint8_t* out, const String& value) {
    // An inline string is its size and then its bytes, just as here.
    storeUnaligned(out, value);
    if (!value.isInline()) std::memcpy(out + sizeof(uint32_t), value.data(), value.size());
    return out + sizeOf(value);
  }
};

/// Values that are all of one size, as FIXED_LEN_BYTE_ARRAY.
struct FixedBytesLayout {
  using Type = String;
  static size_t sizeOf(const String& value) { return value.size(); }
  static uint8_t* store(uint8_t* out, const String& value) {
    return std::copy_n(value.data(), value.size(), out);
  }
};

/// A decimal as FIXED_LEN_BYTE_ARRAY.
struct BigEndianLayout {
  using Type = Int128;
  size_t width;

  size_t sizeOf(Int128 /*value*/) const { return width; }
  uint8_t* store(uint8_t* out, Int128 value) const {
    storeUnaligned(out, std::byteswap(static_cast<UInt128>(value) << (128 - (8 * width))));
    return out + width;
  }
};

/// Microseconds, as the nanoseconds of a day and then its Julian day number.
struct Int96Layout {
  using Type = int64_t;
  static size_t sizeOf(int64_t /*micros*/) { return sizeof(int64_t) + sizeof(int32_t); }
  static uint8_t* store(uint8_t* out, int64_t micros) {
    out = storeUnaligned(out, floorModulo(micros, kMicrosPerDay) * 1000);
    return storeUnaligned(
        out, static_cast<int32_t>(floorDivide(micros, kMicrosPerDay) + kJulianDayOfEpoch));
  }
};

}  // namespace cerium::parquet
