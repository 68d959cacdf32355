#pragma once

// The values in metadata: those of partitions, bounds and defaults. They are Spark's, except that a
// UUID is its 16 bytes, and a time is a BIGINT of microseconds.

#include "sources/iceberg/schema.h"
#include "types/value.h"

namespace cerium::iceberg {

/// The type of such values. It is the NULL type for what has none: all but primitives.
DataType valueType(const Type& type);

Value toSparkValue(const Type& type, const Value& value);
/// Nothing for a text that is no UUID, or bytes that do not fill a fixed.
std::optional<Value> fromSparkValue(const Type& type, const Value& value);

/// The specification's binary form, of a value that is not NULL.
std::string toBytes(const Value& value);
/// It takes the bytes of a type that has since been promoted. Nothing if they do not fit.
std::optional<Value> fromBytes(const Type& type, std::string_view bytes);

/// A default, given as JSON, as a value of Spark's. Raises if it does not fit the field.
Value parseDefaultValue(const NestedField& field, std::string_view json);

}  // namespace cerium::iceberg
