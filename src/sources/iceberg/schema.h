#pragma once

// Iceberg's types, whose fields have ids. In this namespace, Spark's schema is `cerium::Schema`.

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace cerium::iceberg {

/// The members of a JSON object that Cerium does not read, each with its value's text. They are
/// written back as they came.
using OtherMembers = std::vector<std::pair<std::string, std::string>>;

enum class TypeId : uint8_t {
  kBoolean,
  kInteger,
  kLong,
  kFloat,
  kDouble,
  kDecimal,
  kDate,
  kTime,
  kTimestamp,
  kTimestampTz,
  kString,
  kUuid,
  kFixed,
  kBinary,
  kVariant,
  /// The type of a column that holds only NULLs.
  kUnknown,
  /// One that Cerium lacks, such as `timestamp_ns` or `geometry`.
  kUnsupported,
  kStruct,
  kList,
  kMap,
};

struct NestedField;

struct Type {
  TypeId id = TypeId::kUnknown;
  int precision = 0;
  int scale = 0;
  /// Of a fixed, in bytes.
  int length = 0;
  /// Of an unsupported type.
  std::string name;
  /// A struct's. A list has `element`, and a map has `key` and `value`.
  std::vector<NestedField> fields;

  /// `long`, `decimal(9, 2)` or `fixed[16]`. Any other text gives an unsupported type.
  static Type parsePrimitive(std::string_view text);

  bool is(TypeId other) const { return id == other; }
  bool isNested() const { return id >= TypeId::kStruct; }
  bool isFloatingPoint() const { return is(TypeId::kFloat) || is(TypeId::kDouble); }
  /// As parsePrimitive takes it, or `struct`, `list` or `map`.
  std::string toString() const;

  bool operator==(const Type& other) const;
};

struct NestedField {
  int32_t id = 0;
  std::string name;
  Type type;
  bool required = false;
  std::optional<std::string> doc;
  /// These two are JSON texts.
  std::optional<std::string> initialDefault;
  std::optional<std::string> writeDefault;
  OtherMembers otherMembers;

  bool operator==(const NestedField&) const = default;
};

/// A column, and the fields within it that lead to the last.
using FieldPath = std::vector<const NestedField*>;

struct Schema {
  int32_t schemaId = 0;
  std::vector<NestedField> columns;
  std::vector<int32_t> identifierFieldIds;
  OtherMembers otherMembers;

  /// At any depth. Null if there is none.
  const NestedField* findField(int32_t id) const;
  /// Empty if there is none.
  FieldPath pathTo(int32_t id) const;
  /// As `location.city`. Empty if there is none.
  std::string findColumnName(int32_t id) const;
  int32_t highestFieldId() const;
  /// Whether only their ids differ.
  bool sameSchema(const Schema& other) const {
    return columns == other.columns && identifierFieldIds == other.identifierFieldIds;
  }
};

/// Null if there is none.
const NestedField* findByName(const std::vector<NestedField>& fields, std::string_view name);

/// Visits fields at any depth, each before those within it.
void forEachField(const std::vector<NestedField>& fields,
                  absl::FunctionRef<void(const NestedField&)> visit);

}  // namespace cerium::iceberg
