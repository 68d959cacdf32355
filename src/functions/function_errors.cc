#include "functions/function_errors.h"

#include <fmt/format.h>

#include "types/quoting.h"

namespace cerium::errors {
namespace {

std::string suggest(std::string_view alternative) {
  return alternative.empty() ? "" : fmt::format(" `{}` gives NULL instead.", alternative);
}

}  // namespace

Error wrongNumberOfArguments(std::string_view function, std::string_view expected, size_t actual) {
  return {ErrorKind::kAnalysis,
          "WRONG_NUM_ARGS.WITHOUT_SUGGESTION",
          fmt::format("The number of arguments of `{}` must be {}, and is {}.", function, expected,
                      actual),
          {{"functionName", quoteIdentifier(function)},
           {"expectedNum", std::string(expected)},
           {"actualNum", fmt::to_string(actual)}}};
}

Error arithmeticOverflowError(std::string_view what, std::string_view alternative) {
  return {ErrorKind::kArithmetic,
          "ARITHMETIC_OVERFLOW",
          fmt::format("The result does not fit its type: {}.{}", what, suggest(alternative)),
          {{"message", std::string(what)}, {"alternative", suggest(alternative)}}};
}

Error smallIntegerOverflowError(int left, char symbol, int right, std::string_view alternative) {
  return {
      ErrorKind::kArithmetic,
      "BINARY_ARITHMETIC_OVERFLOW",
      fmt::format("{} {} {} does not fit its type.{}", left, symbol, right, suggest(alternative)),
      {{"value1", fmt::format("{}S", left)},
       {"symbol", std::string(1, symbol)},
       {"value2", fmt::format("{}S", right)},
       {"functionName", quoteIdentifier(alternative)}}};
}

Error intervalOverflowError(std::string_view alternative) {
  const std::string message = "The result is too long for an interval." + suggest(alternative);
  if (alternative.empty()) {
    return {ErrorKind::kArithmetic, "INTERVAL_ARITHMETIC_OVERFLOW.WITHOUT_SUGGESTION", message};
  }
  return {ErrorKind::kArithmetic,
          "INTERVAL_ARITHMETIC_OVERFLOW.WITH_SUGGESTION",
          message,
          {{"functionName", quoteIdentifier(alternative)}}};
}

Error zeroDivisorError(std::string_view condition, std::string_view alternative) {
  return {ErrorKind::kArithmetic, std::string(condition),
          "The divisor is zero." + suggest(alternative)};
}

Error decimalOutOfRangeError(std::string_view subclass, std::string_view value, int precision,
                             int scale) {
  return {ErrorKind::kArithmetic,
          fmt::format("NUMERIC_VALUE_OUT_OF_RANGE.{}", subclass),
          fmt::format("{} has too many digits for DECIMAL({},{}).", value, precision, scale),
          {{"value", std::string(value)},
           {"precision", fmt::to_string(precision)},
           {"scale", fmt::to_string(scale)}}};
}

Failed decimalOverflow(ScaledDecimal left, char symbol, ScaledDecimal right,
                       const DataType& result) {
  // Packed, to fit in a Failure.
  const std::array<Int128, 2> unscaled{left.unscaled, right.unscaled};
  const std::array<uint8_t, 4> digits{
      static_cast<uint8_t>(left.scale), static_cast<uint8_t>(right.scale),
      static_cast<uint8_t>(result.precision()), static_cast<uint8_t>(result.scale())};
  return failure([unscaled, digits, symbol] {
    const auto [leftScale, rightScale, precision, scale] = digits;
    const std::string value = fmt::format("{} {} {}", formatDecimal({unscaled[0], leftScale}),
                                          symbol, formatDecimal({unscaled[1], rightScale}));
    return decimalOutOfRangeError("WITH_SUGGESTION", value, precision, scale);
  });
}

Error stringTooLongError(size_t limit) {
  return {ErrorKind::kRuntime,
          "EXCEED_LIMIT_LENGTH",
          fmt::format("The result would be longer than the limit of {} bytes.", limit),
          {{"limit", fmt::to_string(limit)}}};
}

}  // namespace cerium::errors
