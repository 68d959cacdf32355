#include "sources/iceberg/avro_writing.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "sources/avro/binary_encoding.h"
#include "sources/iceberg/iceberg_errors.h"
#include "sources/iceberg/spark_schema.h"
#include "sources/stored_types.h"
#include "sources/table/uuid.h"
#include "text/json/json_quoting.h"

namespace cerium::iceberg {
namespace {

constexpr size_t kAvroBlockBytes = 64 << 10;

Type primitiveTypeOf(const Value& value) {
  int32_t lastId = 0;
  return fromSparkType(value.type(), lastId);
}

size_t fixedSizeOf(const Type& type) {
  if (type.is(TypeId::kDecimal)) return bytesForPrecision(type.precision);
  return type.is(TypeId::kUuid) ? Uuid::kSize : type.length;
}

/// The id makes the name of a fixed unique.
std::string avroTypeOf(const Type& type, int32_t id) {
  const auto fixed = [&](std::string_view annotation) {
    return fmt::format(R"({{"type":"fixed","name":"fixed_{}","size":{}{}}})",
                       static_cast<uint32_t>(id), fixedSizeOf(type), annotation);
  };
  switch (type.id) {
    case TypeId::kDecimal:
      return fixed(fmt::format(R"(,"logicalType":"decimal","precision":{},"scale":{})",
                               type.precision, type.scale));
    case TypeId::kUuid:
      return fixed(R"(,"logicalType":"uuid")");
    case TypeId::kFixed:
      return fixed("");
    case TypeId::kBinary:
      return R"("bytes")";
    case TypeId::kDate:
      return R"({"type":"int","logicalType":"date"})";
    case TypeId::kTime:
      return R"({"type":"long","logicalType":"time-micros"})";
    case TypeId::kTimestamp:
    case TypeId::kTimestampTz:
      return fmt::format(R"({{"type":"long","logicalType":"timestamp-micros","adjust-to-utc":{}}})",
                         type.is(TypeId::kTimestampTz));
    default:
      return fmt::format(R"("{}")", type.toString());
  }
}

void appendAvroValue(std::string& out, const Type& type, const Value& value) {
  switch (type.id) {
    case TypeId::kBoolean:
      return out.push_back(value.asBoolean() ? 1 : 0);
    case TypeId::kFloat:
      return avro::appendFloating(out, static_cast<float>(value.asDouble()));
    case TypeId::kDouble:
      return avro::appendFloating(out, value.asDouble());
    case TypeId::kString:
    case TypeId::kBinary:
      return avro::appendBytes(out, value.asBytes());
    case TypeId::kDecimal:
    case TypeId::kUuid:
    case TypeId::kFixed: {
      std::string bytes = toBytes(value);
      if (type.is(TypeId::kDecimal) && bytes.size() < fixedSizeOf(type)) {
        bytes.insert(0, fixedSizeOf(type) - bytes.size(), value.asInt128() < 0 ? '\xFF' : '\0');
      }
      if (bytes.size() != fixedSizeOf(type)) {
        throw errors::valueNotOfIcebergType(value.toString(), type.toString());
      }
      out += bytes;
      return;
    }
    default:
      return avro::appendLong(out, value.asInt64());
  }
}

std::string toAvroName(std::string_view name) {
  std::string result = name.empty() || absl::ascii_isdigit(name.front()) ? "_" : "";
  for (const char each : name) {
    const bool isAllowed = absl::ascii_isalnum(each) || each == '_';
    result += isAllowed ? std::string(1, each) : fmt::format("_x{:X}", static_cast<uint8_t>(each));
  }
  return result;
}

}  // namespace

void RecordWriter::write(Output output, std::string& out, std::string_view name, Fields fields) {
  RecordWriter writer(output, out);
  if (writer.writesSchema())
    out += fmt::format(R"({{"type":"record","name":"{}","fields":[)", name);
  fields(writer);
  if (writer.writesSchema()) out += "]}";
}

void RecordWriter::declare(int32_t id, std::string_view name, std::string_view type,
                           bool isOptional) {
  if (out_.back() != '[') out_ += ',';
  const std::string avroName = toAvroName(name);
  out_ += fmt::format(R"({{"name":"{}","type":)", avroName);
  out_ += isOptional ? fmt::format(R"(["null",{}],"default":null)", type) : type;
  if (avroName != name) appendJsonString(out_ += R"(,"iceberg-field-name":)", name);
  out_ += fmt::format(R"(,"field-id":{}}})", id);
}

void RecordWriter::required(int32_t id, std::string_view name, const Value& value) {
  const Type type = primitiveTypeOf(value);
  if (writesSchema()) return declare(id, name, avroTypeOf(type, id), false);
  appendAvroValue(out_, type, value);
}

void RecordWriter::optional(int32_t id, std::string_view name, const Value& value) {
  optional({id, writesSchema() ? std::string(name) : "", primitiveTypeOf(value)}, value);
}

void RecordWriter::optional(const NestedField& field, const Value& value) {
  if (writesSchema()) return declare(field.id, field.name, avroTypeOf(field.type, field.id), true);
  avro::appendLong(out_, value.isNull() ? 0 : 1);
  if (!value.isNull()) appendAvroValue(out_, field.type, value);
}

void RecordWriter::record(int32_t id, std::string_view name, Fields fields) {
  if (!writesSchema()) return fields(*this);
  std::string type;
  write(output_, type, fmt::format("r{}", id), fields);
  declare(id, name, type, false);
}

void RecordWriter::array(std::optional<size_t> count,
                         absl::FunctionRef<void(size_t)> appendElement) {
  avro::appendLong(out_, count ? 1 : 0);
  if (!count) return;
  if (*count > 0) avro::appendLong(out_, static_cast<int64_t>(*count));
  for (size_t i = 0; i < *count; ++i) appendElement(i);
  avro::appendLong(out_, 0);
}

template <std::integral T>
void RecordWriter::list(int32_t id, std::string_view name, int32_t elementId,
                        std::span<const T> elements) {
  if (!writesSchema()) {
    return array(elements.empty() ? std::nullopt : std::optional(elements.size()),
                 [&](size_t i) { avro::appendLong(out_, elements[i]); });
  }
  declare(id, name,
          fmt::format(R"({{"type":"array","items":"{}","element-id":{}}})",
                      sizeof(T) == sizeof(int32_t) ? "int" : "long", elementId),
          true);
}

template void RecordWriter::list(int32_t, std::string_view, int32_t, std::span<const int32_t>);
template void RecordWriter::list(int32_t, std::string_view, int32_t, std::span<const int64_t>);

void RecordWriter::records(int32_t id, std::string_view name, std::optional<int32_t> elementId,
                           std::optional<size_t> count, ElementFields fields) {
  if (!writesSchema()) return array(count, [&](size_t i) { fields(*this, i); });
  std::string type = R"({"type":"array","items":)";
  write(output_, type, fmt::format("r{}", elementId.value_or(id)),
        [&](RecordWriter& element) { fields(element, std::nullopt); });
  type += elementId ? fmt::format(R"(,"element-id":{}}})", *elementId) : R"(,"logicalType":"map"})";
  declare(id, name, type, true);
}

std::string encodeAvroFile(std::string_view recordName, size_t count,
                           RecordWriter::ElementFields fields, avro::Metadata metadata,
                           const avro::BlockCodec& codec, int level) {
  RecordWriter::write(RecordWriter::Output::kSchema, metadata[std::string(avro::kSchemaKey)],
                      recordName, [&](RecordWriter& record) { fields(record, std::nullopt); });
  metadata[std::string(avro::kCodecKey)] = codec.name;
  const std::string sync(Uuid::random().view());
  std::string file = avro::encodeHeader(metadata, sync);
  for (size_t next = 0; next < count;) {
    std::string block;
    int64_t numRecords = 0;
    for (; next < count && block.size() < kAvroBlockBytes; ++next, ++numRecords) {
      RecordWriter::write(RecordWriter::Output::kBytes, block, recordName,
                          [&](RecordWriter& record) { fields(record, next); });
    }
    avro::appendBlock(file, numRecords, codec.compress(block, level), sync);
  }
  return file;
}

}  // namespace cerium::iceberg
