#include "sources/parquet/thrift_reader.h"

#include <limits>
#include <utility>

namespace cerium::parquet {
namespace {

constexpr int kMaxDepth = 32;
constexpr const char* kMalformed = "a header is malformed";

}  // namespace

ThriftReader::Type ThriftReader::take(Type first, Type last) {
  checkFormat(pending_ >= first && pending_ <= last, kMalformed);
  return std::exchange(pending_, Type::kNone);
}

void ThriftReader::visit(Type type, absl::FunctionRef<void()> read) {
  checkFormat(type != Type::kNone && ++depth_ <= kMaxDepth, kMalformed);
  pending_ = type;
  read();
  if (pending_ != Type::kNone) skip();
  --depth_;
}

void ThriftReader::readStruct(absl::FunctionRef<void(int)> readField) {
  take(Type::kStruct, Type::kStruct);
  uint16_t id = 0;
  while (const auto header = input_.read<uint8_t>()) {
    const int delta = header >> 4;
    id = static_cast<uint16_t>(delta != 0 ? id + delta : input_.zigzag());
    visit(static_cast<Type>(header & 15), [&] { readField(id); });
  }
}

void ThriftReader::readList(absl::FunctionRef<void()> readElement) {
  take(Type::kList, Type::kSet);
  const auto header = input_.read<uint8_t>();
  const uint64_t size = header >> 4 == 15 ? input_.varint() : header >> 4;
  const auto type = static_cast<Type>(header & 15);
  const bool isBoolean = type == Type::kTrue || type == Type::kFalse;
  for (uint64_t i = 0; i < size; ++i) {
    if (isBoolean) {
      visit(input_.read<Type>() == Type::kTrue ? Type::kTrue : Type::kFalse, readElement);
    } else {
      visit(type, readElement);
    }
  }
}

bool ThriftReader::readBoolean() { return take(Type::kTrue, Type::kFalse) == Type::kTrue; }

int64_t ThriftReader::readInteger() {
  return take(Type::kByte, Type::kInt64) == Type::kByte ? input_.read<int8_t>() : input_.zigzag();
}

uint32_t ThriftReader::readCount() {
  const int64_t value = readInteger();
  checkFormat(value >= 0 && value <= std::numeric_limits<int32_t>::max(), kMalformed);
  return static_cast<uint32_t>(value);
}

std::string_view ThriftReader::readBinary() {
  take(Type::kBinary, Type::kBinary);
  const std::span<const uint8_t> bytes = input_.take(input_.varint());
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

void ThriftReader::skip() {
  if (pending_ <= Type::kFalse) {
    readBoolean();
  } else if (pending_ <= Type::kInt64) {
    readInteger();
  } else if (pending_ == Type::kDouble) {
    take(Type::kDouble, Type::kDouble);
    input_.take(sizeof(double));
  } else if (pending_ == Type::kBinary) {
    readBinary();
  } else if (pending_ <= Type::kSet) {
    readList([] {});
  } else {
    // Parquet has no maps.
    readStruct([](int) {});
  }
}

}  // namespace cerium::parquet
