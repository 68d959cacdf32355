#pragma once

#include <absl/functional/function_ref.h>

#include <string_view>

#include "sources/parquet/byte_reader.h"

namespace cerium::parquet {

/// Reads Thrift's compact protocol in place. Each call takes the value at hand: at first the
/// outermost struct, and inside a callback the field or the element.
class ThriftReader {
 public:
  explicit ThriftReader(std::span<const uint8_t> bytes) : input_(bytes) {}

  /// Calls `readField` with the id of each field. A field that it does not read is skipped.
  void readStruct(absl::FunctionRef<void(int)> readField);
  void readList(absl::FunctionRef<void()> readElement);
  bool readBoolean();
  int64_t readInteger();
  /// An integer that must fit in 31 bits.
  uint32_t readCount();
  std::string_view readBinary();

  size_t remaining() const { return input_.remaining(); }

 private:
  enum class Type : uint8_t {
    kNone,
    kTrue,
    kFalse,
    kByte,
    kInt16,
    kInt32,
    kInt64,
    kDouble,
    kBinary,
    kList,
    kSet,
    kMap,
    kStruct,
  };

  /// Takes the value at hand, whose type must be between these.
  Type take(Type first, Type last);
  void skip();
  void visit(Type type, absl::FunctionRef<void()> read);

  ByteReader input_;
  /// The type of the value at hand, or kNone once it is taken.
  Type pending_ = Type::kStruct;
  int depth_ = 0;
};

}  // namespace cerium::parquet
