#pragma once

// What the binary formats share: the types that they hold, the note that stands for those they
// lack, and the way in which their files are known.

#include <string_view>

#include "sources/file_listing.h"
#include "types/data_type.h"

namespace cerium {

/// The attribute in which Spark notes an interval or a TIMESTAMP_NTZ that it stores as an integer.
inline constexpr const char* kCatalystTypeAttribute = "spark.sql.catalyst.type";

/// The type that the attribute's text names, if `integer` can hold it. Otherwise `integer`.
DataType annotatedType(const DataType& integer, std::string_view text);

/// Raises for a column with a calendar interval, a TIME or a variant at any depth, and for one with
/// the NULL type unless the format has it.
void checkStoredTypes(std::string_view format, const Schema& columns, bool hasNullType);
/// Raises unless there is a column, and a field in each struct.
void checkHasFields(std::string_view format, const Schema& columns);

/// The fewest bytes that hold every decimal of so many digits, up to 38.
size_t bytesForPrecision(int precision);

/// Also true of a file that ends before it differs from `magic`, as an empty one does.
bool startsWithMagic(const DataFile& file, std::string_view magic);

}  // namespace cerium
