#include "sources/iceberg/transforms.h"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include "functions/hash/murmur3.h"
#include "sources/iceberg/iceberg_errors.h"
#include "types/calendar.h"
#include "types/datetime_text.h"
#include "types/decimal.h"
#include "vector/copy.h"
#include "vector/vector_builder.h"

namespace cerium::iceberg {
namespace {

using TransformKind = Transform::Kind;

/// In the order of their kinds.
constexpr auto kTransformNames = std::to_array<std::string_view>(
    {"identity", "bucket", "truncate", "year", "month", "day", "hour", "void"});

/// The standard Murmur3, from which Spark's differs in the bytes after the last whole word.
uint32_t standardMurmur3(std::string_view bytes) {
  const auto scramble = [](std::string_view part) {
    uint32_t word = 0;
    part.copy(reinterpret_cast<char*>(&word), sizeof(word));
    return std::rotl(word * 0xCC9E2D51U, 15) * 0x1B873593U;
  };
  uint32_t hash = 0;
  const auto size = static_cast<uint32_t>(bytes.size());
  for (; bytes.size() >= sizeof(uint32_t); bytes.remove_prefix(sizeof(uint32_t))) {
    hash = (std::rotl(hash ^ scramble(bytes), 13) * 5) + 0xE6546B64U;
  }
  hash ^= scramble(bytes) ^ size;
  hash = (hash ^ (hash >> 16)) * 0x85EBCA6BU;
  hash = (hash ^ (hash >> 13)) * 0xC2B2AE35U;
  return hash ^ (hash >> 16);
}

int32_t bucketOfHash(uint32_t hash, int32_t count) {
  return static_cast<int32_t>(hash & INT32_MAX) % count;
}

int32_t unitsSinceEpoch(TransformKind unit, const Type& source, int64_t value) {
  if (unit == TransformKind::kHour) return static_cast<int32_t>(floorDivide(value, kMicrosPerHour));
  const Date date =
      source.is(TypeId::kDate) ? Date{static_cast<int32_t>(value)} : dateOf(TimestampNtz{value});
  if (unit == TransformKind::kDay) return date.days;
  const CivilDate civil = toCivil(date);
  const int32_t years = civil.year - kEpochYear;
  return unit == TransformKind::kYear ? years : (years * kMonthsPerYear) + civil.month - 1;
}

/// Of any source that is held as an integer. Like Java's, a truncation wraps around.
Int128 transformInteger(const Transform& transform, const Type& source, Int128 value) {
  const int32_t argument = transform.argument;
  const auto narrow = static_cast<int64_t>(value);
  if (transform.is(TransformKind::kBucket)) {
    return bucketOfHash(
        source.is(TypeId::kDecimal) ? standardMurmur3(unscaledToBytes(value)) : murmur3(narrow, 0),
        argument);
  }
  if (!transform.is(TransformKind::kTruncate)) {
    return unitsSinceEpoch(transform.kind, source, narrow);
  }
  if (source.is(TypeId::kDecimal)) return value - (((value % argument) + argument) % argument);
  const Int128 result = value - floorModulo(narrow, argument);
  return source.is(TypeId::kInteger) ? static_cast<int32_t>(result) : static_cast<int64_t>(result);
}

/// A string's width is in code points.
std::string_view truncateBytes(const Type& source, std::string_view bytes, int32_t width) {
  if (!source.is(TypeId::kString)) return bytes.substr(0, width);
  for (size_t end = 0; end < bytes.size(); ++end) {
    if ((bytes[end] & 0xC0) != 0x80 && width-- == 0) return bytes.substr(0, end);
  }
  return bytes;
}

/// Calls `compute` for each row that is not NULL. Its results are of the result's storage.
template <class Result, class Compute>
VectorPtr mapRows(const VectorPtr& values, const DataType& type, Compute compute) {
  const MutableVectorPtr result = Vector::makeFlat(type, values->size());
  auto* out = result->mutableValues<Result>();
  for (Row row = 0; row < values->size(); ++row) {
    const bool isNull = values->isNull(row);
    if (isNull) result->setNull(row);
    out[row] = isNull ? Result{} : static_cast<Result>(compute(row));
  }
  result->retain(values);
  return result;
}

template <class T>
VectorPtr transformRows(const Transform& transform, const Type& source, const VectorPtr& values) {
  const DataType type = valueType(transform.resultType(source));
  const T* in = values->values<T>();
  const bool truncates = transform.is(TransformKind::kTruncate);
  if constexpr (std::is_same_v<T, String>) {
    if (truncates) {
      return mapRows<T>(values, type, [&](Row row) {
        return truncateBytes(source, in[row].view(), transform.argument);
      });
    }
    return mapRows<int32_t>(values, type, [&](Row row) {
      return bucketOfHash(standardMurmur3(in[row].view()), transform.argument);
    });
  } else {
    const auto compute = [&](Row row) { return transformInteger(transform, source, in[row]); };
    return truncates ? mapRows<T>(values, type, compute) : mapRows<int32_t>(values, type, compute);
  }
}

VectorPtr uuidsToBytes(const Type& uuid, const Vector& texts, const MemoryTrackerPtr& memory) {
  VectorBuilder bytes(kBinaryType, memory);
  for (Row row = 0; row < texts.size(); ++row) {
    const std::optional<Value> value = fromSparkValue(uuid, texts.valueAt(row));
    if (!value) throw errors::valueNotOfIcebergType(texts.valueAt(row).asBytes(), uuid.toString());
    bytes.appendValue(*value);
  }
  return bytes.finish();
}

std::string identityToHumanString(const Type& type, const Value& value) {
  switch (type.id) {
    case TypeId::kTimestamp:
    case TypeId::kTimestampTz: {
      std::string text = formatTimestamp(TimestampNtz{value.asInt64()});
      std::ranges::replace(text, ' ', 'T');
      return type.is(TypeId::kTimestampTz) ? text + "+00:00" : text;
    }
    case TypeId::kFixed:
    case TypeId::kBinary:
      return absl::Base64Escape(value.asBytes());
    case TypeId::kDecimal:
      return formatDecimalScientific({value.asInt128(), type.scale});
    default:
      return toSparkValue(type, value).toString();
  }
}

}  // namespace

Transform Transform::parse(std::string_view text) {
  static const RE2 kWithArgument(R"((bucket|truncate)\[(\d+)\])");
  std::string name = absl::AsciiStrToLower(text);
  int32_t argument = 0;
  if (std::string bare; RE2::FullMatch(name, kWithArgument, &bare, &argument)) name = bare;
  const auto kind =
      static_cast<Kind>(std::ranges::find(kTransformNames, name) - kTransformNames.begin());
  const bool needsArgument = kind == Kind::kBucket || kind == Kind::kTruncate;
  if (kind != Kind::kUnknown && needsArgument == (argument > 0)) return {kind, argument};
  return {.kind = Kind::kUnknown, .name = std::string(text)};
}

std::string Transform::toString() const {
  if (is(Kind::kUnknown)) return name;
  const std::string_view bare = kTransformNames[std::to_underlying(kind)];
  return argument > 0 ? fmt::format("{}[{}]", bare, argument) : std::string(bare);
}

std::string Transform::sparkName() const {
  if (is(Kind::kUnknown)) return name;
  const bool isTimeUnit = kind >= Kind::kYear && kind <= Kind::kHour;
  return fmt::format("{}{}", kTransformNames[std::to_underlying(kind)], isTimeUnit ? "s" : "");
}

bool Transform::canTransform(const Type& source) const {
  const DataType type = valueType(source);
  switch (kind) {
    case Kind::kIdentity:
      return type != kNullType;
    case Kind::kBucket:
      return type != kNullType && type != kBooleanType && !type.isFloatingPoint();
    case Kind::kTruncate:
      return source.is(TypeId::kInteger) || source.is(TypeId::kLong) || type.isDecimal() ||
             source.is(TypeId::kString) || source.is(TypeId::kBinary);
    case Kind::kHour:
      return type.isDatetime() && type != kDateType;
    case Kind::kVoid:
      return true;
    case Kind::kUnknown:
      return false;
    default:
      return type.isDatetime();
  }
}

Type Transform::resultType(const Type& source) const {
  if (is(Kind::kIdentity) || is(Kind::kTruncate) || is(Kind::kVoid)) return source;
  if (is(Kind::kUnknown)) return {TypeId::kUnknown};
  return {is(Kind::kDay) ? TypeId::kDate : TypeId::kInteger};
}

Value Transform::apply(const Type& source, const Value& value) const {
  require(canTransform(source), "A transform was given a type that it does not take");
  if (is(Kind::kIdentity)) return value;
  const DataType type = valueType(resultType(source));
  if (is(Kind::kVoid) || value.isNull()) return Value::null(type);
  if (value.type().storage() != Storage::kString) {
    return Value::ofInteger(type, transformInteger(*this, source, value.asInt128()));
  }
  const std::string& bytes = value.asBytes();
  if (is(Kind::kBucket)) return Value::ofInt(bucketOfHash(standardMurmur3(bytes), argument));
  return Value::ofBytes(type, std::string(truncateBytes(source, bytes, argument)));
}

VectorPtr Transform::apply(const Type& source, const VectorPtr& values,
                           const MemoryTrackerPtr& memory) const {
  require(canTransform(source), "A transform was given a type that it does not take");
  if (is(Kind::kVoid)) return Vector::makeConstant(Value::null(valueType(source)), values->size());
  VectorPtr input = source.is(TypeId::kUuid) ? uuidsToBytes(source, *values, memory) : values;
  if (is(Kind::kIdentity)) return input;
  const VectorPtr flat = normalize(input, Selection::all(input->size()));
  switch (flat->storage()) {
    case Storage::kString:
      return transformRows<String>(*this, source, flat);
    case Storage::kInt128:
      return transformRows<Int128>(*this, source, flat);
    case Storage::kInt64:
      return transformRows<int64_t>(*this, source, flat);
    default:
      require(flat->storage() == Storage::kInt32, "A column does not have its table's type");
      return transformRows<int32_t>(*this, source, flat);
  }
}

std::string Transform::toHumanString(const Type& source, const Value& result) const {
  if (result.isNull()) return "null";
  switch (kind) {
    case Kind::kYear:
      return fmt::format("{:04}", kEpochYear + result.asInt64());
    case Kind::kMonth:
      return fmt::format("{:04}-{:02}", kEpochYear + floorDivide(result.asInt64(), kMonthsPerYear),
                         1 + floorModulo(result.asInt64(), kMonthsPerYear));
    case Kind::kHour: {
      constexpr int64_t kHoursPerDay = kMicrosPerDay / kMicrosPerHour;
      const Date date{static_cast<int32_t>(floorDivide(result.asInt64(), kHoursPerDay))};
      return fmt::format("{}-{:02}", formatDate(date), floorModulo(result.asInt64(), kHoursPerDay));
    }
    default:
      return identityToHumanString(resultType(source), result);
  }
}

}  // namespace cerium::iceberg
