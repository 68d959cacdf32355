#include "sources/iceberg/default_value.h"

#include <absl/strings/escaping.h>

#include "sources/iceberg/iceberg_errors.h"
#include "sources/iceberg/json_members.h"
#include "sources/iceberg/single_value.h"
#include "sources/iceberg/spark_schema.h"
#include "types/datetime_text.h"
#include "types/decimal.h"

namespace cerium::iceberg {
namespace {

constexpr const char* kDoesNotFit = "it does not fit";

template <class T>
T parsedOrDamage(std::optional<T> value) {
  checkSound(value.has_value(), kDoesNotFit);
  return std::move(*value);
}

Value defaultFromText(const Type& type, const std::string& text) {
  const DataType result = valueType(type);
  switch (type.id) {
    case TypeId::kDecimal:
      return Value::ofInteger(
          result, parsedOrDamage(parsedOrDamage(DecimalText::parse(text)).toUnscaled(result)));
    case TypeId::kDate:
      return Value::ofInteger(result, parsedOrDamage(parseDate(text)).days);
    case TypeId::kTimestamp:
    case TypeId::kTimestampTz:
      return Value::ofInteger(result,
                              parsedOrDamage(parseTimestamp(text, TimeZone::ofOffset(0))).micros);
    case TypeId::kString:
      return Value::ofString(text);
    case TypeId::kUuid:
      return toSparkValue(type, parsedOrDamage(fromSparkValue(type, Value::ofString(text))));
    default:
      std::string bytes;
      checkSound(result == kBinaryType && absl::HexStringToBytes(text, &bytes), kDoesNotFit);
      return Value::ofBytes(result, std::move(bytes));
  }
}

Value defaultFromJson(const NestedField& field, const Json& json, DefaultKind kind);

std::vector<Value> nestedDefaultFromJson(const Type& type, const Json& json, DefaultKind kind) {
  std::vector<Value> values;
  if (type.is(TypeId::kList)) {
    checkSound(json.is_array(), kDoesNotFit);
    for (const Json& each : json) values.push_back(defaultFromJson(type.fields[0], each, kind));
  } else if (type.is(TypeId::kMap)) {
    const std::span<const Json> keys = elementsOf(json, "keys");
    const std::span<const Json> entries = elementsOf(json, "values");
    checkSound(keys.size() == entries.size(), kDoesNotFit);
    for (size_t i = 0; i < keys.size(); ++i) {
      values.push_back(defaultFromJson(type.fields[0], keys[i], kind));
      values.push_back(defaultFromJson(type.fields[1], entries[i], kind));
    }
  } else {
    for (const NestedField& field : type.fields) {
      const Json* member = findMember(json, std::to_string(field.id));
      values.push_back(member
                           ? defaultFromJson(field, *member, kind)
                           : defaultValueOf(field, kind).value_or(Value::null(toSparkType(field))));
    }
  }
  return values;
}

Value defaultFromJson(const NestedField& field, const Json& json, DefaultKind kind) {
  const Type& type = field.type;
  if (json.is_null()) {
    checkSound(!field.required, kDoesNotFit);
    return Value::null(toSparkType(field));
  }
  if (type.isNested()) {
    return Value::ofNested(toSparkType(field), nestedDefaultFromJson(type, json, kind));
  }
  if (type.is(TypeId::kBoolean)) return Value::ofBoolean(valueAs<bool>(json, field.name));
  if (type.is(TypeId::kInteger)) return Value::ofInt(valueAs<int32_t>(json, field.name));
  if (type.is(TypeId::kLong)) return Value::ofLong(valueAs<int64_t>(json, field.name));
  if (!type.isFloatingPoint()) return defaultFromText(type, valueAs<std::string>(json, field.name));
  checkSound(json.is_number(), kDoesNotFit);
  return Value::ofFloating(valueType(type),
                           type.is(TypeId::kFloat) ? json.get<float>() : json.get<double>());
}

}  // namespace

std::optional<Value> defaultValueOf(const NestedField& field, DefaultKind kind) {
  const std::optional<std::string>& text = field.*kind;
  if (!text) return std::nullopt;
  try {
    return defaultFromJson(field, parseJson(*text), kind);
  } catch (const Damage&) {
    throw errors::invalidIcebergDefault(field.name, *text);
  }
}

}  // namespace cerium::iceberg
