#include "types/number_text.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>

#include "types/text_scanner.h"

namespace cerium {
namespace {

template <class T, class... Precision>
std::string toChars(T value, std::chars_format format, Precision... precision) {
  std::array<char, 32> buffer{};
  return {buffer.data(),
          std::to_chars(buffer.begin(), buffer.end(), value, format, precision...).ptr};
}

template <class T>
std::string formatFloating(T value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value < 0 ? "-Infinity" : "Infinity";
  if (value == 0 || (std::abs(value) >= T{1e-3} && std::abs(value) < T{1e7})) {
    const std::string text = toChars(value, std::chars_format::fixed);
    return text.contains('.') ? text : text + ".0";
  }
  std::string text = toChars(value, std::chars_format::scientific);
  // Java always shows two digits, and picks the nearest: 4.9E-324, where 5e-324 would do.
  if (!text.contains('.')) text = toChars(value, std::chars_format::scientific, 1);
  const size_t exponent = text.find('e');
  return fmt::format("{}E{}", text.substr(0, exponent), std::stoi(text.substr(exponent + 1)));
}

template <class T>
std::optional<T> parseFloating(std::string_view text) {
  TextScanner scanner(trimAll(text));
  const T sign = scanner.takeSign() ? -1 : 1;
  if (scanner.acceptIgnoringCase("infinity") || scanner.acceptIgnoringCase("inf")) {
    return scanner.atEnd() ? std::optional(sign * std::numeric_limits<T>::infinity())
                           : std::nullopt;
  }
  if (scanner.rest() == "NaN" || absl::EqualsIgnoreCase(trimAll(text), "nan")) {
    return std::numeric_limits<T>::quiet_NaN();
  }

  const bool isHex = scanner.acceptIgnoringCase("0x");
  std::string_view number = scanner.rest();
  if (number.empty() || !(absl::ascii_isxdigit(number.front()) || number.front() == '.')) return {};
  if (std::string_view("dDfF").contains(number.back())) number.remove_suffix(1);
  T value{};
  if (isHex) {
    const auto [end, error] =
        std::from_chars(number.begin(), number.end(), value, std::chars_format::hex);
    if (error != std::errc{} || end != number.end()) return std::nullopt;
    return absl::StrContainsIgnoreCase(number, 'p') ? std::optional(sign * value) : std::nullopt;
  }
  // A value out of range becomes infinity or zero.
  const auto result = fast_float::from_chars(number.begin(), number.end(), value);
  if (result.ec == std::errc::invalid_argument || result.ptr != number.end()) return std::nullopt;
  return sign * value;
}

bool isBlank(unsigned char c) { return c <= ' ' || c == 0x7F; }

}  // namespace

std::string formatDouble(double value) { return formatFloating(value); }
std::string formatFloat(float value) { return formatFloating(value); }

std::optional<double> parseDouble(std::string_view text) { return parseFloating<double>(text); }
std::optional<float> parseFloat(std::string_view text) { return parseFloating<float>(text); }

std::string_view trimAll(std::string_view text) {
  while (!text.empty() && isBlank(text.front())) text.remove_prefix(1);
  while (!text.empty() && isBlank(text.back())) text.remove_suffix(1);
  return text;
}

}  // namespace cerium
