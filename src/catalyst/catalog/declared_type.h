#pragma once

#include <optional>
#include <string>
#include <vector>

#include "types/data_type.h"

namespace cerium {

/// A type as a table declares it. Queries see only `dataType`, in which CHAR and VARCHAR are
/// STRING.
struct DeclaredType {
  DataType dataType;
  /// In characters, for CHAR and VARCHAR.
  std::optional<int> maxLength;
  /// CHAR, whose values are filled with spaces to that length.
  bool padded = false;
  /// One for each of the fields of `dataType`.
  std::vector<DeclaredType> fields;
  /// That of the struct's field that has this type.
  std::optional<std::string> comment;

  static DeclaredType of(const DataType& type);

  /// Whether there is a CHAR or a VARCHAR, at any depth.
  bool limitsLength() const;
  /// The same, with every nested value allowed to be NULL.
  DeclaredType asNullable() const;

  /// `array<char(2)>`
  std::string simpleString() const;
  /// ``STRUCT<`a`: CHAR(2) NOT NULL COMMENT 'text'>``, which parses back to this type.
  std::string sql() const;
};

}  // namespace cerium
