#pragma once

// What analysis refuses about nested values, lambdas and generators.

#include "catalyst/expressions/named_expressions.h"

namespace cerium::errors {

Error fieldNotFound(std::string_view name, const Schema& fields);
Error ambiguousReferenceToFields(std::string_view name, size_t count);
Error invalidExtractFieldType(const Expression& extraction);
Error invalidExtractBaseFieldType(const Expression& base);

}  // namespace cerium::errors
