#include "execution/sort/sort_prefix.h"

#include "vector/keys.h"

namespace cerium {
namespace {

constexpr int kPrefixBits = 128;
/// A string's code is its first bytes, and then its length if that is all of them.
constexpr size_t kStringBytes = 15;

template <class T>
concept StoredAsInteger = std::integral<T> || std::same_as<T, Int128>;

/// An unsigned number that rises with the value.
template <class T>
UInt128 codeOf(const T& value, Int128 min, int valueBits) {
  if constexpr (StoredAsInteger<T>) {
    return static_cast<UInt128>(Int128{value}) - static_cast<UInt128>(min);
  } else if constexpr (std::floating_point<T>) {
    const auto bits = std::bit_cast<int64_t>(normalizeKey(static_cast<double>(value)));
    return static_cast<uint64_t>(bits < 0 ? ~bits : bits ^ std::numeric_limits<int64_t>::min());
  } else if constexpr (std::same_as<T, String>) {
    UInt128 bytes = 0;
    std::memcpy(&bytes, value.data(), std::min<size_t>(value.size(), kStringBytes));
    // A longer string's length would put it before one that differs only after its first bytes.
    return (std::byteswap(bytes) >> (kPrefixBits - valueBits)) |
           std::min<size_t>(value.size(), kStringBytes + 1);
  } else {
    return 0;
  }
}

UInt128 shiftLeft(UInt128 value, int bits) { return bits < kPrefixBits ? value << bits : 0; }

}  // namespace

SortPrefixEncoder::SortPrefixEncoder(const Batch& batch, std::span<const SortKey> keys) {
  int freeBits = kPrefixBits;
  for (const SortKey& key : keys) {
    const VectorPtr& column = batch.columns[key.ordinal];
    if (column->type().isNested() || freeBits == 0) return;
    Field& field = fields_.emplace_back(describe(column, batch.numRows, key));
    freeBits -= column->nulls() ? 1 : 0;
    field.keptBits = std::min(field.valueBits, freeBits);
    freeBits -= field.keptBits;
    if (!field.isLossless || field.keptBits < field.valueBits) return;
    ++numWholeKeys_;
  }
}

SortPrefixEncoder::Field SortPrefixEncoder::describe(const VectorPtr& column, Row numRows,
                                                     const SortKey& key) {
  Field field{column, key};
  visitStorage(column->storage(), [&]<class T> {
    const auto forEachValue = [&](auto visit) {
      for (Row row = 0; row < numRows; ++row) {
        if (!column->isNull(row)) visit(column->values<T>()[row]);
      }
    };
    if constexpr (StoredAsInteger<T>) {
      T min = std::numeric_limits<T>::max();
      T max = std::numeric_limits<T>::min();
      forEachValue([&](T value) {
        min = std::min(min, value);
        max = std::max(max, value);
      });
      field.min = min;
      field.valueBits = min < max ? std::bit_width(codeOf(max, min, 0)) : 0;
    } else if constexpr (std::same_as<T, String>) {
      size_t longest = 0;
      forEachValue([&](const String& value) { longest = std::max<size_t>(longest, value.size()); });
      field.valueBits = 8 * static_cast<int>(std::min(longest, kStringBytes) + 1);
      field.isLossless = longest <= kStringBytes;
    } else {
      field.valueBits = 64;
      field.isLossless = std::floating_point<T>;
    }
  });
  return field;
}

void SortPrefixEncoder::encode(Row first, Row count, UInt128* prefixes) const {
  std::fill_n(prefixes, count, 0);
  for (const Field& field : fields_) {
    const uint8_t* nulls = field.column->nulls();
    if (nulls != nullptr) {
      for (Row i = 0; i < count; ++i) {
        prefixes[i] = (prefixes[i] << 1) | (nulls[first + i] ^ (field.key.nullsFirst ? 1 : 0));
      }
    }
    if (field.keptBits == 0) continue;
    const UInt128 flip = field.key.descending ? shiftLeft(1, field.keptBits) - 1 : 0;
    visitStorage(field.column->storage(), [&]<class T> {
      const T* values = field.column->values<T>() + first;
      for (Row i = 0; i < count; ++i) {
        prefixes[i] = shiftLeft(prefixes[i], field.keptBits);
        if (nulls != nullptr && nulls[first + i] != 0) continue;
        const UInt128 code = codeOf(values[i], field.min, field.valueBits);
        prefixes[i] |= (code >> (field.valueBits - field.keptBits)) ^ flip;
      }
    });
  }
}

}  // namespace cerium
