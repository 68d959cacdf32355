#pragma once

// Writes the Avro files of a table's metadata.

#include <span>

#include "sources/avro/container.h"
#include "sources/iceberg/single_value.h"

namespace cerium::iceberg {

/// Takes the fields of a record. One function gives them both for the schema and for each record's
/// bytes, so that the two cannot differ.
class RecordWriter {
 public:
  enum class Output : uint8_t { kSchema, kBytes };
  using Fields = absl::FunctionRef<void(RecordWriter&)>;
  /// Gives the fields of the element at a place. For the schema, there is none.
  using ElementFields = absl::FunctionRef<void(RecordWriter&, std::optional<size_t>)>;

  /// Appends a record's schema or its bytes.
  static void write(Output output, std::string& out, std::string_view name, Fields fields);

  void required(int32_t id, std::string_view name, const Value& value);
  /// The value may be NULL.
  void optional(int32_t id, std::string_view name, const Value& value);
  void optional(const NestedField& field, const Value& value);
  void record(int32_t id, std::string_view name, Fields fields);

  /// It is null if it has no elements.
  template <std::integral T>
  void list(int32_t id, std::string_view name, int32_t elementId, std::span<const T> elements);
  /// Without the elements' id, it is a map, whose records have a key and a value. Without a count,
  /// it is null.
  void records(int32_t id, std::string_view name, std::optional<int32_t> elementId,
               std::optional<size_t> count, ElementFields fields);

 private:
  RecordWriter(Output output, std::string& out) : output_(output), out_(out) {}

  bool writesSchema() const { return output_ == Output::kSchema; }
  void declare(int32_t id, std::string_view name, std::string_view type, bool isOptional);
  void array(std::optional<size_t> count, absl::FunctionRef<void(size_t)> appendElement);

  Output output_;
  std::string& out_;
};

/// A whole file. `fields` gives those of a record, as for a list.
std::string encodeAvroFile(std::string_view recordName, size_t count,
                           RecordWriter::ElementFields fields, avro::Metadata metadata,
                           const avro::BlockCodec& codec, int level);

}  // namespace cerium::iceberg
