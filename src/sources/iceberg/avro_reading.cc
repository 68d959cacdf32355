#include "sources/iceberg/avro_reading.h"

#include <fmt/format.h>

#include "sources/iceberg/iceberg_errors.h"
#include "types/calendar.h"

namespace cerium::iceberg {
namespace {

/// A type may hold itself.
constexpr int kMaxDatumDepth = 64;

DataType typeAsAvroHoldsIt(avro::Kind kind) {
  if (kind == avro::Kind::kBoolean) return kBooleanType;
  if (kind == avro::Kind::kInt || kind == avro::Kind::kLong) return kLongType;
  return kind == avro::Kind::kFloat || kind == avro::Kind::kDouble ? kDoubleType : kBinaryType;
}

}  // namespace

Datum::Datum(avro::Input& in, const avro::AvroType& type, int depth)
    : in_(in), type_(&type), depth_(depth) {
  checkSound(depth < kMaxDatumDepth, "its values nest too deeply");
  if (type.is(avro::Kind::kUnion)) type_ = type.branches[in.readIndex(type.branches.size())];
}

void Datum::expect(bool isOfKind) {
  if (!isOfKind) throw Damage(fmt::format("a field cannot have the type {}", type_->name()));
  isRead_ = true;
}

bool Datum::asBoolean() {
  expect(type_->is(avro::Kind::kBoolean));
  return in_.readFixed(1)[0] != 0;
}

int32_t Datum::asInt() {
  const int64_t value = asLong();
  checkSound(std::in_range<int32_t>(value), "an int is out of range");
  return static_cast<int32_t>(value);
}

int64_t Datum::asLong() {
  expect(type_->is(avro::Kind::kInt) || type_->is(avro::Kind::kLong));
  return in_.readLong();
}

std::string Datum::asBytes() {
  const bool isFixed = type_->is(avro::Kind::kFixed);
  expect(isFixed || type_->is(avro::Kind::kBytes) || type_->is(avro::Kind::kString));
  return std::string(isFixed ? in_.readFixed(type_->size) : in_.readBytes());
}

Value Datum::asValue(const Type& type) {
  const DataType known = valueType(type);
  const DataType result = known == kNullType ? typeAsAvroHoldsIt(type_->kind) : known;
  if (result == kBooleanType) return Value::ofBoolean(asBoolean());
  if (result.isFloatingPoint()) {
    const bool isFloat = type_->is(avro::Kind::kFloat);
    expect(isFloat || type_->is(avro::Kind::kDouble));
    return Value::ofFloating(result,
                             isFloat ? in_.readFloating<float>() : in_.readFloating<double>());
  }
  if (result.isDecimal() || type.is(TypeId::kUuid)) {
    const bool isText = type.is(TypeId::kUuid) && type_->is(avro::Kind::kString);
    const std::optional<Value> value =
        isText ? fromSparkValue(type, Value::ofString(asBytes())) : fromBytes(type, asBytes());
    checkSound(value.has_value(), "a partition's value does not fit its type");
    return *value;
  }
  if (result.storage() == Storage::kString) return Value::ofBytes(result, asBytes());
  if (result.storage() == Storage::kInt32) return Value::ofInteger(result, asInt());
  const bool wasDate = type.is(TypeId::kTimestamp) && type_->is(avro::Kind::kInt);
  return Value::ofInteger(result, wasDate ? Int128{asInt()} * kMicrosPerDay : asLong());
}

void Datum::forEachField(absl::FunctionRef<void(int32_t id, Datum&)> visit) {
  expect(type_->is(avro::Kind::kRecord));
  in_.countItems(1);
  for (const avro::AvroField& field : type_->fields) {
    Datum value(in_, *field.type, depth_ + 1);
    if (field.fieldId && !value.type_->is(avro::Kind::kNull)) visit(*field.fieldId, value);
    value.skipUnlessRead();
  }
}

void Datum::forEachItem(absl::FunctionRef<void(Datum&)> visit) {
  expect(type_->is(avro::Kind::kArray));
  in_.readItems([&] {
    Datum item(in_, *type_->items, depth_ + 1);
    if (!item.type_->is(avro::Kind::kNull)) visit(item);
    item.skipUnlessRead();
  });
}

void Datum::skipUnlessRead() {
  if (isRead_ || type_->is(avro::Kind::kNull)) return;
  switch (type_->kind) {
    case avro::Kind::kRecord:
      return forEachField([](int32_t, Datum&) {});
    case avro::Kind::kArray:
      return forEachItem([](Datum&) {});
    case avro::Kind::kMap:
      return in_.readItems([&] {
        in_.readBytes();
        Datum(in_, *type_->items, depth_ + 1).skipUnlessRead();
      });
    case avro::Kind::kEnum:
      in_.readLong();
      return;
    default:
      asValue({});
  }
}

AvroFile::AvroFile(std::string_view bytes) {
  checkSound(bytes.starts_with(avro::kMagic), "it is not an Avro file");
  avro::Input in(bytes.substr(avro::kMagic.size()));
  in.readItems([&] {
    std::string key(in.readBytes());
    metadata_.insert_or_assign(std::move(key), in.readBytes());
  });
  sync_ = in.readFixed(avro::kSyncSize);
  blocks_ = in.readFixed(in.remaining());
  const std::optional<std::string> json = metadata(avro::kSchemaKey);
  checkSound(json.has_value(), "it has no schema");
  schema_.emplace(*json);
}

std::optional<std::string> AvroFile::metadata(std::string_view key) const {
  const auto found = metadata_.find(key);
  return found == metadata_.end() ? std::nullopt : std::optional(found->second);
}

void AvroFile::forEachRecord(absl::FunctionRef<void(Datum&)> visit) const {
  const std::string codecName = metadata(avro::kCodecKey).value_or("null");
  const avro::BlockCodec* codec = avro::findBlockCodec(codecName);
  if (codec == nullptr) throw Damage(fmt::format("the codec `{}` is unknown", codecName));
  TrackedArray<char> buffer(nullptr);
  for (avro::Input blocks(blocks_); blocks.remaining() > 0;) {
    const auto numRecords = static_cast<uint64_t>(blocks.readLong());
    const std::string_view compressed = blocks.readBytes();
    checkSound(blocks.readFixed(avro::kSyncSize) == sync_, "a block lacks its sync marker");
    avro::Input in(codec->decompress(compressed, buffer));
    in.countItems(numRecords);
    for (uint64_t i = 0; i < numRecords; ++i) {
      Datum record(in, schema_->root());
      visit(record);
    }
    checkSound(in.remaining() == 0, "a block has more bytes than its records");
  }
}

}  // namespace cerium::iceberg
