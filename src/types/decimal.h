#pragma once

// Decimal arithmetic on unscaled integers, and the types that Spark gives to its results.

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "types/data_type.h"
#include "types/scalars.h"

namespace cerium {

inline constexpr auto kPowersOfTen = [] {
  std::array<Int128, kMaxDecimalPrecision + 1> powers{1};
  for (size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
  return powers;
}();

/// For an exponent from 0 to 38.
constexpr Int128 powerOfTen(int exponent) { return kPowersOfTen[exponent]; }

constexpr bool fitsPrecision(Int128 unscaled, int precision) {
  return -powerOfTen(precision) < unscaled && unscaled < powerOfTen(precision);
}

constexpr bool fitsIn64Bits(Int128 value) { return static_cast<int64_t>(value) == value; }

/// 1 for zero.
int countDigits(Int128 value);

/// The nearest quotient, with ties away from zero: Java's HALF_UP.
template <class T>
constexpr T divideHalfUp(T dividend, T divisor) {
  const T quotient = dividend / divisor;
  const T remainder = dividend - (quotient * divisor);
  const T below = remainder < 0 ? -remainder : remainder;
  const T above = (divisor < 0 ? -divisor : divisor) - below;
  if (below < above) return quotient;
  return (dividend < 0) == (divisor < 0) ? quotient + 1 : quotient - 1;
}

// Result types. Those of operators are for two decimal operands.

/// Cuts the precision and the scale to 38.
DataType boundedDecimal(int precision, int scale);
/// Cuts the precision to 38, by giving up digits after the point until 6 are left.
DataType adjustPrecisionScale(int precision, int scale);

/// Also the type of a difference.
DataType decimalSumType(const DataType& left, const DataType& right);
DataType decimalProductType(const DataType& left, const DataType& right);
DataType decimalQuotientType(const DataType& left, const DataType& right);
DataType decimalRemainderType(const DataType& left, const DataType& right);

/// A number with its scale: `unscaled` / 10^`scale`.
struct ScaledDecimal {
  Int128 unscaled;
  int scale;
};

// These are exact for any operands, and round HALF_UP to the decimal type `result`. They give
// nothing if the value does not fit it. A divisor must not be zero. Hot loops call them only for
// what overflows a plain operation.

std::optional<Int128> rescale(ScaledDecimal value, const DataType& result);
std::optional<Int128> addDecimals(ScaledDecimal left, ScaledDecimal right, const DataType& result);
std::optional<Int128> multiplyDecimals(ScaledDecimal left, ScaledDecimal right,
                                       const DataType& result);
std::optional<Int128> divideDecimals(ScaledDecimal left, ScaledDecimal right,
                                     const DataType& result);
/// Has the sign of `left`.
std::optional<Int128> remainderOfDecimals(ScaledDecimal left, ScaledDecimal right,
                                          const DataType& result);
/// The quotient without its fraction. Nothing if it has more than 38 digits.
std::optional<Int128> integralDivideDecimals(ScaledDecimal left, ScaledDecimal right);

/// The nearest double or float.
double decimalToDouble(ScaledDecimal value);
float decimalToFloat(ScaledDecimal value);
/// Rounds the shortest text that identifies `value`, as Spark does. Nothing for NaN or infinity.
std::optional<Int128> decimalFromDouble(double value, const DataType& result);

/// A number as it was written, of any length: `digits` / 10^`scale`.
struct DecimalText {
  bool negative = false;
  /// With no leading zeros, so empty for zero.
  std::string digits;
  /// Negative for `1E3`.
  int64_t scale = 0;

  /// Reads what java.math.BigDecimal does: `-12.50`, `.5`, `1e-3`. Allows no spaces.
  static std::optional<DecimalText> parse(std::string_view text);

  /// The type of a literal with this text. Raises if it needs more than 38 digits.
  DataType literalType() const;
  /// Rounded HALF_UP. Nothing if it does not fit.
  std::optional<Int128> toUnscaled(const DataType& result) const;
};

/// With every digit of the scale and no exponent: `-0.50`.
std::string formatDecimal(ScaledDecimal value);
/// As java.math.BigDecimal prints it, which is as above except that tiny values have an exponent:
/// `1E-7`, `0E-10`.
std::string formatDecimalScientific(ScaledDecimal value);

}  // namespace cerium
