#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "sources/avro/json_tree.h"

namespace cerium::avro {

enum class Kind : uint8_t {
  kNull,
  kBoolean,
  kInt,
  kLong,
  kFloat,
  kDouble,
  kBytes,
  kString,
  kRecord,
  kEnum,
  kFixed,
  kArray,
  kMap,
  kUnion,
};

/// The logical types that matter to Spark. One that does not suit its type counts as none.
enum class Logical : uint8_t {
  kNone,
  /// On bytes or a fixed, or Spark's `custom-decimal` on a long.
  kDecimal,
  kDate,
  kTimestampMillis,
  kTimestampMicros,
  kLocalTimestampMillis,
  kLocalTimestampMicros,
  /// Times of day and timestamps in nanoseconds, which are read only as integers.
  kOther,
};

struct AvroType;

struct AvroField {
  std::string name;
  std::vector<std::string> aliases;
  const AvroType* type;
  /// Null if it has none.
  const JsonTree* defaultValue;
  /// Iceberg's.
  std::optional<int32_t> fieldId;
};

struct AvroType {
  Kind kind;
  Logical logical = Logical::kNone;
  int precision = 0;
  int scale = 0;
  /// Spark's note of an interval.
  std::optional<std::string> catalystType;

  /// Of a record, an enum or a fixed, with the namespace.
  std::string fullName;
  std::vector<std::string> aliases;

  std::vector<AvroField> fields;
  std::vector<std::string> symbols;
  /// The symbol that stands for those that an enum lacks.
  std::optional<std::string> defaultSymbol;
  /// Of a fixed, in bytes.
  size_t size = 0;
  /// Of an array, or the values of a map.
  const AvroType* items = nullptr;
  std::vector<const AvroType*> branches;

  bool is(Kind other) const { return kind == other; }
  /// `int` or `array`, or the name without its namespace.
  std::string_view name() const;
  /// The branches of a union that are not null.
  std::vector<const AvroType*> valueBranches() const;
  /// For a union of int and long, or of float and double, the wider. Null or no null, Spark takes
  /// it for that type.
  const AvroType* widerBranch() const;
};

/// Owns its types, which may refer to each other in circles.
class AvroSchema {
 public:
  /// Throws a Problem.
  explicit AvroSchema(std::string_view json);
  AvroSchema(const AvroSchema&) = delete;
  AvroSchema& operator=(const AvroSchema&) = delete;

  const AvroType& root() const { return *root_; }
  /// With no spaces or comments.
  std::string json() const;

 private:
  JsonTree tree_;
  std::deque<AvroType> types_;
  const AvroType* root_;
};

}  // namespace cerium::avro
