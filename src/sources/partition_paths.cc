#include "sources/partition_paths.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include "functions/cast/cast.h"
#include "sources/source_errors.h"
#include "types/datetime_text.h"
#include "types/number_text.h"

namespace cerium {
namespace {

void appendEscaped(std::string& path, std::string_view text) {
  constexpr std::string_view kSpecial = "\"#%'*/:=?[\\]^{";
  for (const char character : text) {
    if (absl::ascii_iscntrl(character) || kSpecial.contains(character)) {
      path += fmt::format("%{:02X}", character);
    } else {
      path += character;
    }
  }
}

/// As in Spark, an escape is a code point, and not a byte of UTF-8.
std::string unescapePathName(std::string_view name) {
  std::string text;
  for (size_t i = 0; i < name.size(); ++i) {
    if (name[i] != '%' || i + 2 >= name.size() || !absl::ascii_isxdigit(name[i + 1]) ||
        !absl::ascii_isxdigit(name[i + 2])) {
      text += name[i];
      continue;
    }
    const int code = std::stoi(std::string(name.substr(i + 1, 2)), nullptr, 16);
    if (code >= 0x80) text += static_cast<char>(0xC0 | (code >> 6));
    text += static_cast<char>(code >= 0x80 ? code & 0xBF : code);
    i += 2;
  }
  return text;
}

/// For a number whose digits end at or before the units.
std::optional<DataType> wholeDecimalType(const std::string& text) {
  static const RE2 kNumber(R"([+-]?0*(\d+)(?:\.(\d*))?(?:[eE]([+-]?\d{1,4}))?)");
  std::string whole;
  std::string fraction;
  std::optional<int> exponent;
  if (!RE2::FullMatch(text, kNumber, &whole, &fraction, &exponent)) return std::nullopt;
  const int precision = static_cast<int>(whole.size()) + exponent.value_or(0);
  if (std::cmp_greater(fraction.size(), exponent.value_or(0)) || precision > kMaxDecimalPrecision) {
    return std::nullopt;
  }
  return DataType::decimal(precision, 0);
}

DataType inferValueType(const std::string& text) {
  static const RE2 kInteger(R"([+-]?\d+)");
  static const RE2 kDouble(R"(\s*[+-]?(?:NaN|Infinity|[\d.].*)\s*)");
  static const RE2 kDate(R"(\d{4}-\d\d-\d\d)");
  static const RE2 kTimestamp(R"(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d(?:\.\d)?)");
  if (int64_t value = 0; RE2::FullMatch(text, kInteger) && absl::SimpleAtoi(text, &value)) {
    return std::in_range<int32_t>(value) ? kIntegerType : kLongType;
  }
  if (const std::optional<DataType> decimal = wholeDecimalType(text)) return *decimal;
  if (RE2::FullMatch(text, kDouble) && parseDouble(text)) return kDoubleType;
  if (RE2::FullMatch(text, kDate) && parseDate(text)) return kDateType;
  if (RE2::FullMatch(text, kTimestamp) && parseTimestampNtz(text)) return kTimestampType;
  return kStringType;
}

DataType widerPartitionType(const DataType& left, const DataType& right) {
  const auto outgrowsDouble = [](const DataType& exact, const DataType& other) {
    return (exact.isDecimal() || exact == kLongType) && other == kDoubleType;
  };
  if (outgrowsDouble(left, right) || outgrowsDouble(right, left)) return kStringType;
  return findWiderTypeForTwo(left, right, false).value_or(kStringType);
}

}  // namespace

void appendPartitionName(std::string& path, std::string_view column, std::string_view value) {
  if (!path.empty()) path += '/';
  if (column.starts_with('.')) {  // It would hide the folder.
    path += "%2E";
    column.remove_prefix(1);
  }
  appendEscaped(path, column);
  path += '=';
  appendEscaped(path, value.empty() ? kDefaultPartitionName : value);
  if (path.ends_with("._COPYING_")) path.replace(path.size() - 1, 1, "%5F");  // So would this.
}

std::optional<PartitionName> parsePartitionName(std::string_view name) {
  const size_t equals = name.find('=');
  if (equals == std::string_view::npos) return std::nullopt;
  const std::string_view value = name.substr(equals + 1);
  PartitionName parsed{unescapePathName(name.substr(0, equals))};
  if (value != kDefaultPartitionName) parsed.value = unescapePathName(value);
  return parsed;
}

std::string partitionPath(std::span<const StructField> columns, std::span<const Value> values,
                          const std::string& timeZone) {
  std::string path;
  for (size_t i = 0; i < values.size(); ++i) {
    VectorPtr vector = Vector::makeConstant(values[i], 1);
    vector = makeCastKernel(values[i].type(), kStringType, {.timeZone = timeZone})
                 ->apply({&vector, 1}, Selection::all(1));
    appendPartitionName(path, columns[i].name,
                        vector->isNull(0) ? "" : vector->valueAt(0).asBytes());
  }
  return path;
}

DataType inferPartitionType(std::span<const std::optional<std::string>> values) {
  DataType type = kNullType;
  for (const std::optional<std::string>& text : values) {
    if (text) type = widerPartitionType(type, inferValueType(*text));
  }
  return type;
}

std::vector<Value> parsePartitionValues(const StructField& column,
                                        std::span<const std::optional<std::string>> texts,
                                        const std::string& timeZone) {
  std::vector<Value> values(texts.size(), Value::null(column.type));
  std::unique_ptr<ScalarKernel> cast;
  if (canCast(kStringType, column.type, EvalMode::kTry)) {
    cast = makeCastKernel(kStringType, column.type, {EvalMode::kTry, timeZone});
  }
  for (size_t i = 0; i < texts.size(); ++i) {
    if (!texts[i]) continue;
    const VectorPtr text = Vector::makeConstant(Value::ofString(*texts[i]), 1);
    if (cast) values[i] = cast->apply({&text, 1}, Selection::all(1))->valueAt(0);
    if (values[i].isNull()) throw errors::invalidPartitionValue(*texts[i], column);
  }
  return values;
}

}  // namespace cerium
