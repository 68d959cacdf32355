#pragma once

// Which types convert to which without being asked. The analyzer's rules insert the casts.

#include <optional>
#include <span>

#include "base/error.h"
#include "types/data_type.h"

namespace cerium {

/// Why an expression's arguments do not fit it.
struct TypeMismatch {
  /// The part of the condition after `DATATYPE_MISMATCH.`, such as UNEXPECTED_INPUT_TYPE.
  std::string subclass;
  std::string message;
  Error::Parameters parameters;
};

/// The narrowest type that holds both without loss.
std::optional<DataType> findTightestCommonType(const DataType& left, const DataType& right,
                                               bool ansi);

/// As above, but decimals may lose digits and strings are promoted: for UNION, CASE and the like.
std::optional<DataType> findWiderTypeForTwo(const DataType& left, const DataType& right, bool ansi);
std::optional<DataType> findWiderCommonType(std::span<const DataType> types, bool ansi);
/// As findWiderTypeForTwo, but a string meets only another string, at any depth.
std::optional<DataType> findWiderTypeWithoutStringPromotion(const DataType& left,
                                                            const DataType& right, bool ansi);

/// Whether two types differ at most in the names of fields, and in whether they may be NULL.
bool equalsStructurally(const DataType& left, const DataType& right);

/// The type to cast `from` to where a function expects one of kind `expected`. For a decimal or an
/// interval, any parameters will do.
std::optional<DataType> implicitCast(const DataType& from, TypeKind expected, bool ansi);

/// The decimal type that holds every value of a numeric type: DECIMAL(10,0) for INT.
DataType decimalTypeFor(const DataType& numeric);

}  // namespace cerium
