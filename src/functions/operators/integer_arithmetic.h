#pragma once

// Integer operations that wrap around and say so. Sums and differences find their overflow from the
// signs, because the compiler cannot vectorize its own checked operations.

#include <concepts>
#include <cstdint>
#include <type_traits>

#include "types/scalars.h"

namespace cerium {

template <std::signed_integral T>
struct Wrapped {
  T value;
  bool overflowed;
};

struct Plus {
  static constexpr char kSymbol = '+';
  static constexpr const char* kTryName = "try_add";

  template <std::signed_integral T>
  static Wrapped<T> apply(T left, T right) {
    const auto sum = static_cast<T>(static_cast<std::make_unsigned_t<T>>(left) + right);
    return {sum, ((left ^ sum) & (right ^ sum)) < 0};
  }
  static auto apply(std::floating_point auto left, auto right) { return left + right; }
};

struct Minus {
  static constexpr char kSymbol = '-';
  static constexpr const char* kTryName = "try_subtract";

  template <std::signed_integral T>
  static Wrapped<T> apply(T left, T right) {
    const auto difference = static_cast<T>(static_cast<std::make_unsigned_t<T>>(left) - right);
    return {difference, ((left ^ right) & (left ^ difference)) < 0};
  }
  static auto apply(std::floating_point auto left, auto right) { return left - right; }
};

struct Times {
  static constexpr char kSymbol = '*';
  static constexpr const char* kTryName = "try_multiply";

  template <std::signed_integral T>
  static Wrapped<T> apply(T left, T right) {
    T product = 0;
    const bool overflowed = __builtin_mul_overflow(left, right, &product);
    return {product, overflowed};
  }
  static auto apply(std::floating_point auto left, auto right) { return left * right; }
};

template <class T>
concept AnsiInterval = std::same_as<T, YearMonthInterval> || std::same_as<T, DayTimeInterval>;

/// An interval's length in its own unit.
constexpr int32_t ticksOf(YearMonthInterval interval) { return interval.months; }

constexpr int64_t ticksOf(DayTimeInterval interval) { return interval.micros; }

}  // namespace cerium
