#pragma once

#include "sources/iceberg/schema.h"
#include "types/value.h"

namespace cerium::iceberg {

/// Which of a field's defaults: `&NestedField::initialDefault` or `&NestedField::writeDefault`.
using DefaultKind = std::optional<std::string> NestedField::*;

/// As a value of Spark's, or nothing if the field has none. Raises if it does not fit the field.
std::optional<Value> defaultValueOf(const NestedField& field, DefaultKind kind);

}  // namespace cerium::iceberg
