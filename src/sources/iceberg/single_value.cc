#include "sources/iceberg/single_value.h"

#include <cstring>

#include "sources/iceberg/iceberg_errors.h"
#include "sources/table/uuid.h"
#include "types/calendar.h"

namespace cerium::iceberg {
namespace {

template <class T>
std::string littleEndian(T value) {
  return {reinterpret_cast<const char*>(&value), sizeof(T)};
}

template <class T>
T loadLittleEndian(std::string_view bytes) {
  T value = 0;
  std::memcpy(&value, bytes.data(), sizeof(T));
  return value;
}

std::optional<Value> decimalFromBytes(const DataType& type, std::string_view bytes) {
  if (bytes.empty() || bytes.size() > sizeof(Int128)) return std::nullopt;
  Int128 unscaled = static_cast<int8_t>(bytes.front());
  for (const char byte : bytes.substr(1)) unscaled = (unscaled << 8) | static_cast<uint8_t>(byte);
  return Value::ofInteger(type, unscaled);
}

}  // namespace

DataType valueType(const Type& type) {
  switch (type.id) {
    case TypeId::kBoolean:
      return kBooleanType;
    case TypeId::kInteger:
      return kIntegerType;
    case TypeId::kLong:
    case TypeId::kTime:
      return kLongType;
    case TypeId::kFloat:
      return kFloatType;
    case TypeId::kDouble:
      return kDoubleType;
    case TypeId::kDecimal:
      return DataType::decimal(type.precision, type.scale);
    case TypeId::kDate:
      return kDateType;
    case TypeId::kTimestamp:
      return kTimestampNtzType;
    case TypeId::kTimestampTz:
      return kTimestampType;
    case TypeId::kString:
      return kStringType;
    case TypeId::kUuid:
    case TypeId::kFixed:
    case TypeId::kBinary:
      return kBinaryType;
    default:
      return kNullType;
  }
}

Value boxed(std::optional<bool> value) {
  return value ? Value::ofBoolean(*value) : Value::null(kBooleanType);
}

Value boxed(std::optional<int32_t> value) {
  return value ? Value::ofInt(*value) : Value::null(kIntegerType);
}

Value boxed(std::optional<int64_t> value) {
  return value ? Value::ofLong(*value) : Value::null(kLongType);
}

Value boxed(const std::optional<std::string>& bytes, const DataType& type) {
  return bytes ? Value::ofBytes(type, *bytes) : Value::null(type);
}

Value toSparkValue(const Type& type, const Value& value) {
  if (type.is(TypeId::kUuid)) {
    return value.isNull() ? Value::null(kStringType)
                          : Value::ofString(Uuid::fromBytes(value.asBytes())->toString());
  }
  return value;
}

std::optional<Value> fromSparkValue(const Type& type, const Value& value) {
  if (value.isNull()) return Value::null(valueType(type));
  if (type.is(TypeId::kFixed) && std::ssize(value.asBytes()) != type.length) return std::nullopt;
  if (!type.is(TypeId::kUuid)) return value;
  return Uuid::parse(value.asBytes()).transform([](const Uuid& uuid) {
    return Value::ofBytes(kBinaryType, std::string(uuid.view()));
  });
}

Value demote(const Value& value, const Type& type) {
  const DataType result = valueType(type);
  if (value.type() == result) return value;
  if (value.isNull() || result == kNullType) return Value::null(result);
  if (result.isFloatingPoint() && value.type().isFloatingPoint()) {
    return Value::ofFloating(result, value.asDouble());
  }
  if (result == kDateType && value.type() == kTimestampNtzType) {
    return Value::ofInteger(result, floorDivide(value.asInt64(), kMicrosPerDay));
  }
  if ((result == kIntegerType && value.type() == kLongType) ||
      (result.isDecimal() && value.type().isDecimal())) {
    return Value::ofInteger(result, value.asInt128());
  }
  throw errors::valueNotOfIcebergType(value.toString(), type.toString());
}

std::string unscaledToBytes(Int128 unscaled) {
  std::string bytes;
  do {
    bytes.insert(bytes.begin(), static_cast<char>(unscaled));
    unscaled >>= 8;
  } while (unscaled != (static_cast<int8_t>(bytes.front()) < 0 ? -1 : 0));
  return bytes;
}

std::string toBytes(const Value& value) {
  if (value.type().isDecimal()) return unscaledToBytes(value.asInt128());
  if (value.type().is(TypeKind::kBoolean)) return littleEndian(value.asBoolean());
  switch (value.type().storage()) {
    case Storage::kString:
      return value.asBytes();
    case Storage::kFloat:
      return littleEndian(static_cast<float>(value.asDouble()));
    case Storage::kDouble:
      return littleEndian(value.asDouble());
    case Storage::kInt64:
      return littleEndian(value.asInt64());
    default:
      return littleEndian(static_cast<int32_t>(value.asInt64()));
  }
}

std::optional<Value> fromBytes(const Type& type, std::string_view bytes) {
  const DataType result = valueType(type);
  if (result.is(TypeKind::kNull)) return std::nullopt;
  if (result.isDecimal()) return decimalFromBytes(result, bytes);
  if (type.is(TypeId::kUuid) && bytes.size() != Uuid::kSize) return std::nullopt;
  if (result.storage() == Storage::kString) return Value::ofBytes(result, std::string(bytes));
  if (type.is(TypeId::kBoolean)) {
    return bytes.size() == 1 ? std::optional(Value::ofBoolean(bytes[0] != 0)) : std::nullopt;
  }
  if (bytes.size() == sizeof(int32_t)) {
    if (type.isFloatingPoint()) return Value::ofFloating(result, loadLittleEndian<float>(bytes));
    const Int128 number = loadLittleEndian<int32_t>(bytes);
    // A timestamp in four bytes was written as a date.
    return Value::ofInteger(result, type.is(TypeId::kTimestamp) ? number * kMicrosPerDay : number);
  }
  if (bytes.size() != sizeof(int64_t) || result.defaultSize() != sizeof(int64_t))
    return std::nullopt;
  if (type.isFloatingPoint()) return Value::ofFloating(result, loadLittleEndian<double>(bytes));
  return Value::ofInteger(result, loadLittleEndian<int64_t>(bytes));
}

}  // namespace cerium::iceberg
