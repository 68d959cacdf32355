#pragma once

// Reads the Avro files of a table's metadata, whose fields are known by their ids. What is damaged
// throws a Damage or an avro::Problem.

#include "sources/avro/binary_encoding.h"
#include "sources/avro/container.h"
#include "sources/iceberg/single_value.h"

namespace cerium::iceberg {

/// The next value of a block. It can be read once, and only while it is being visited.
class Datum {
 public:
  Datum(avro::Input& in, const avro::AvroType& type, int depth = 0);

  bool asBoolean();
  int32_t asInt();
  int64_t asLong();
  /// Of a string, bytes or a fixed.
  std::string asBytes();
  /// It may have been written with a type that was promoted since. For a type that has no values
  /// in Cerium, it is given as Avro holds it.
  Value asValue(const Type& type);

  // These pass over what is null, and skip what `visit` does not read.

  void forEachField(absl::FunctionRef<void(int32_t id, Datum&)> visit);
  void forEachItem(absl::FunctionRef<void(Datum&)> visit);

  const avro::AvroType& type() const { return *type_; }

 private:
  /// Notes that it is read.
  void expect(bool isOfKind);
  void skipUnlessRead();

  avro::Input& in_;
  const avro::AvroType* type_;
  int depth_;
  bool isRead_ = false;
};

class AvroFile {
 public:
  explicit AvroFile(std::string_view bytes [[clang::lifetimebound]]);

  std::optional<std::string> metadata(std::string_view key) const;
  /// `visit` must read each.
  void forEachRecord(absl::FunctionRef<void(Datum&)> visit) const;

 private:
  avro::Metadata metadata_;
  std::optional<avro::AvroSchema> schema_;
  std::string_view sync_;
  std::string_view blocks_;
};

}  // namespace cerium::iceberg
