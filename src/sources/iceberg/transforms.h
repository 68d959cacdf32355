#pragma once

#include "sources/iceberg/single_value.h"
#include "vector/vector.h"

namespace cerium::iceberg {

/// Years, months, days and hours count from its start.
inline constexpr int32_t kEpochYear = 1970;

/// Makes a partition's value of a column's. In this namespace, Spark's is `cerium::Transform`.
struct Transform {
  enum class Kind : uint8_t {
    kIdentity,
    kBucket,
    kTruncate,
    kYear,
    kMonth,
    kDay,
    kHour,
    kVoid,
    /// Its files can be read, but it rules none out, and none can be written.
    kUnknown,
  };

  Kind kind = Kind::kIdentity;
  /// The number of buckets, or the width. It is positive.
  int32_t argument = 0;
  /// Of an unknown one.
  std::string name;

  /// `day` or `bucket[16]`.
  static Transform parse(std::string_view text);
  std::string toString() const;
  /// `days` or `bucket`.
  std::string sparkName() const;

  bool is(Kind other) const { return kind == other; }
  bool canTransform(const Type& source) const;
  Type resultType(const Type& source) const;

  /// Both values are as single_value.h has them.
  Value apply(const Type& source, const Value& value) const;
  /// From Spark's values, in any encoding, to the same results.
  VectorPtr apply(const Type& source, const VectorPtr& values,
                  const MemoryTrackerPtr& memory) const;
  /// A result as a folder's name has it, before escaping: `2024-03` for a month.
  std::string toHumanString(const Type& source, const Value& result) const;

  bool operator==(const Transform&) const = default;
};

}  // namespace cerium::iceberg
