#include "sources/parquet/leaf_writer.h"

#include <fmt/format.h>

#include <deque>
#include <functional>

#include "sources/parquet/byte_reader.h"
#include "sources/parquet/plain_layouts.h"
#include "sources/stored_types.h"
#include "sources/table/uuid.h"
#include "types/time_text.h"

namespace cerium::parquet {
namespace {

StoredType storedDecimal(const DataType& type, const WriteOptions& options) {
  constexpr int kMaxInt32Precision = 9;
  if (!options.isLegacyFormat && type.precision() <= kMaxNarrowPrecision) {
    return {type.precision() <= kMaxInt32Precision ? PhysicalType::kInt32 : PhysicalType::kInt64};
  }
  return {PhysicalType::kFixedLengthByteArray,
          static_cast<int>(bytesForPrecision(type.precision()))};
}

/// `convert` is given each value as the vector stores it, which is as a `From`.
template <class From, class Layout, class Convert = std::identity>
EncodedChunk encodeAs(Layout layout, const ShreddedLeaf& leaf, const WriteOptions& options,
                      Convert convert = {}) {
  using To = Layout::Type;
  const From* values = leaf.values.values<From>();
  const RowSet rows = leaf.rows;
  if constexpr (std::same_as<From, To> && std::same_as<Convert, std::identity>) {
    if (rows.isRange()) {
      return encodeChunk(layout, {values + rows.first(), rows.size()}, leaf.levels, options.pages);
    }
  }
  Buffer buffer(rows.size() * sizeof(To));
  const std::span<To> stored(buffer.data<To>(), rows.size());
  for (Row i = 0; i < rows.size(); ++i) stored[i] = static_cast<To>(convert(values[rows[i]]));
  return encodeChunk(layout, stored, leaf.levels, options.pages);
}

EncodedChunk encodeInstants(const ShreddedLeaf& leaf, const WriteOptions& options) {
  if (options.timestamps == TimestampLayout::kInt96) {
    return encodeAs<int64_t>(Int96Layout(), leaf, options, [&](int64_t micros) {
      return options.int96Rebase.writeMicros(micros);
    });
  }
  const bool isMillis = options.timestamps == TimestampLayout::kMillis;
  if (!isMillis && !options.datetimeRebase.isActive()) {
    return encodeAs<int64_t>(NumberLayout<int64_t>(), leaf, options);
  }
  return encodeAs<int64_t>(NumberLayout<int64_t>(), leaf, options, [&](int64_t micros) {
    micros = options.datetimeRebase.writeMicros(micros);
    return isMillis ? floorDivide(micros, 1000) : micros;
  });
}

/// For a vector that holds 64 bits.
EncodedChunk encodeLongs(const ShreddedLeaf& leaf, StoredType stored, const WriteOptions& options) {
  if (leaf.values.type().is(TypeKind::kTimestamp)) return encodeInstants(leaf, options);
  if (leaf.values.type().is(TypeKind::kTime)) {
    return encodeAs<int64_t>(NumberLayout<int64_t>(), leaf, options,
                             [](int64_t nanos) { return nanos / kNanosPerMicro; });
  }
  if (stored.physicalType == PhysicalType::kFixedLengthByteArray) {
    return encodeAs<int64_t>(BigEndianLayout(stored.width), leaf, options);
  }
  return stored.physicalType == PhysicalType::kInt32
             ? encodeAs<int64_t>(NumberLayout<int32_t>(), leaf, options)
             : encodeAs<int64_t>(NumberLayout<int64_t>(), leaf, options);
}

}  // namespace

std::optional<StoredType> storedTypeOf(const DataType& type, const WriteOptions& options) {
  switch (type.kind()) {
    case TypeKind::kNull:
    case TypeKind::kBoolean:
      return StoredType{PhysicalType::kBoolean};
    case TypeKind::kByte:
    case TypeKind::kShort:
    case TypeKind::kInteger:
    case TypeKind::kDate:
    case TypeKind::kYearMonthInterval:
      return StoredType{PhysicalType::kInt32};
    case TypeKind::kTimestamp:
      if (options.timestamps == TimestampLayout::kInt96) return StoredType{PhysicalType::kInt96};
      [[fallthrough]];
    case TypeKind::kLong:
    case TypeKind::kTimestampNtz:
    case TypeKind::kTime:
    case TypeKind::kDayTimeInterval:
      return StoredType{PhysicalType::kInt64};
    case TypeKind::kFloat:
      return StoredType{PhysicalType::kFloat};
    case TypeKind::kDouble:
      return StoredType{PhysicalType::kDouble};
    case TypeKind::kDecimal:
      return storedDecimal(type, options);
    case TypeKind::kString:
    case TypeKind::kBinary:
      return StoredType{PhysicalType::kByteArray};
    default:
      return std::nullopt;
  }
}

EncodedChunk encodeLeaf(const ShreddedLeaf& leaf, const WriteOptions& options) {
  const StoredType stored = storedTypeOf(leaf.values.type(), options).value();
  const NumberLayout<int32_t> int32;
  switch (leaf.values.storage()) {
    case Storage::kInt8:
      return stored.physicalType == PhysicalType::kBoolean
                 ? encodeAs<uint8_t>(BooleanLayout(), leaf, options)
                 : encodeAs<int8_t>(int32, leaf, options);
    case Storage::kInt16:
      return encodeAs<int16_t>(int32, leaf, options);
    case Storage::kInt32:
      if (leaf.values.type().is(TypeKind::kDate) && options.datetimeRebase.isActive()) {
        return encodeAs<int32_t>(int32, leaf, options, [&](int32_t days) {
          return options.datetimeRebase.writeDays(days);
        });
      }
      return encodeAs<int32_t>(int32, leaf, options);
    case Storage::kInt64:
      return encodeLongs(leaf, stored, options);
    case Storage::kInt128:
      return encodeAs<Int128>(BigEndianLayout(stored.width), leaf, options);
    case Storage::kFloat:
      return encodeAs<float>(NumberLayout<float>(), leaf, options);
    case Storage::kDouble:
      return encodeAs<double>(NumberLayout<double>(), leaf, options);
    case Storage::kString:
      return encodeAs<String>(ByteArrayLayout(), leaf, options);
    default:
      throw errors::internal("A leaf's values are not of a type that Parquet has");
  }
}

EncodedChunk encodeFixedLeaf(const ShreddedLeaf& leaf, uint32_t length,
                             const WriteOptions& options) {
  std::deque<Uuid> uuids;
  return encodeAs<String>(FixedBytesLayout(), leaf, options, [&](const String& value) {
    if (!leaf.values.type().isString()) {
      if (value.size() == length) return value;
      throw FormatError(
          fmt::format("a column takes {} bytes, and a value has {}", length, value.size()));
    }
    const std::optional<Uuid> uuid = Uuid::parse(value.view());
    if (!uuid) throw FormatError(fmt::format("'{}' is not a UUID", value.view()));
    return String(uuids.emplace_back(*uuid).view());
  });
}

}  // namespace cerium::parquet
