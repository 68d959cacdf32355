#pragma once

// Hashing and comparing values as keys. Joins, grouping, sorting and the comparison operators all
// come here, so they agree: NaN equals NaN and is above all else, -0.0 equals 0.0, and the order of
// a map's entries does not count.

#include <bit>
#include <cmath>
#include <compare>
#include <concepts>
#include <limits>

#include "base/hash.h"
#include "vector/vector.h"

namespace cerium {

/// The one value that stands for all those equal to `value`.
template <std::floating_point T>
T normalizeKey(T value) {
  return std::isnan(value) ? std::numeric_limits<T>::quiet_NaN() : value + T{0};
}

template <class T>
bool keyEquals(const T& left, const T& right) {
  if constexpr (std::floating_point<T>) {
    return left == right || (std::isnan(left) && std::isnan(right));
  } else {
    return left == right;
  }
}

template <class T>
bool keyLess(const T& left, const T& right) {
  if constexpr (std::floating_point<T>) {
    return !std::isnan(left) && !(left >= right);
  } else if constexpr (std::same_as<T, CalendarInterval>) {
    // SQL gives these no order. This one only brings equal values together.
    return std::tie(left.months, left.days, left.micros) <
           std::tie(right.months, right.days, right.micros);
  } else {
    return left < right;
  }
}

/// An integer hashes the same in any width, so a decimal's hash does not depend on its storage.
template <class T>
uint64_t hashKey(const T& value) {
  if constexpr (std::same_as<T, String>) {
    return value.isInline() ? combineHashes(value.head(), value.tail()) : hashBytes(value.view());
  } else if constexpr (std::floating_point<T>) {
    return mixBits(std::bit_cast<uint64_t>(normalizeKey(static_cast<double>(value))));
  } else if constexpr (std::same_as<T, CalendarInterval>) {
    return combineHashes(combineHashes(value.months, value.days), value.micros);
  } else if constexpr (std::same_as<T, Int128>) {
    const auto low = static_cast<int64_t>(value);
    return low == value ? mixBits(low) : combineHashes(static_cast<uint64_t>(value >> 64), low);
  } else {
    return mixBits(static_cast<int64_t>(value));
  }
}

/// Writes the hash of each row's key, which is made of all the columns, to `hashes`.
void hashKeys(std::span<const VectorPtr> columns, Row numRows, uint64_t* hashes);

/// The hash of one row of a vector in any encoding.
uint64_t hashKeyAt(const Vector& vector, Row row);

/// The ascending order of two rows, in vectors of one type and any encoding. NULL equals NULL and
/// comes first. It dispatches on the type at each call, so it suits nested values and ties.
std::weak_ordering compareKeys(const Vector& left, Row leftRow, const Vector& right, Row rightRow);

/// Clears `equal[i]` where `left[leftRows[i]]` differs from `right[rightRows[i]]`. NULL equals
/// NULL.
void matchKeys(const Vector& left, std::span<const Row> leftRows, const Vector& right,
               std::span<const Row> rightRows, uint8_t* equal);

}  // namespace cerium
