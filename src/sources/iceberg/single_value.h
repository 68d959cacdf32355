#pragma once

// The values in metadata: those of partitions, bounds and defaults. They are Spark's, except that a
// UUID is its 16 bytes, and a time is a BIGINT of microseconds.

#include "sources/iceberg/schema.h"
#include "types/value.h"

namespace cerium::iceberg {

/// The type of such values. It is the NULL type for what has none: all but primitives.
DataType valueType(const Type& type);

// These give NULL for nothing.

Value boxed(std::optional<bool> value);
Value boxed(std::optional<int32_t> value);
Value boxed(std::optional<int64_t> value);
Value boxed(const std::optional<std::string>& bytes, const DataType& type = kBinaryType);

Value toSparkValue(const Type& type, const Value& value);
/// Nothing for a text that is no UUID, or bytes that do not fill a fixed.
std::optional<Value> fromSparkValue(const Type& type, const Value& value);
/// A value of a promoted type, for a snapshot whose schema has the earlier one.
Value demote(const Value& value, const Type& type);

/// The specification's binary form, of a value that is not NULL.
std::string toBytes(const Value& value);
/// It takes the bytes of a type that has since been promoted. Nothing if they do not fit.
std::optional<Value> fromBytes(const Type& type, std::string_view bytes);
/// Big-endian two's complement in the fewest bytes.
std::string unscaledToBytes(Int128 unscaled);

}  // namespace cerium::iceberg
