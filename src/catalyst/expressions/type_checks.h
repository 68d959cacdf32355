#pragma once

// The checks that several expressions make of their children. Each gives nothing if they fit.

#include "catalyst/expressions/expression.h"

namespace cerium {

std::optional<TypeMismatch> checkBoolean(size_t index, const Expression& input);

/// For an operator whose sides must have one type.
std::optional<TypeMismatch> checkSameOperandTypes(const DataType& left, const DataType& right);
TypeMismatch wrongOperandType(const DataType& required, const DataType& actual);

std::optional<TypeMismatch> checkSameTypes(std::string_view function, const Expressions& inputs);
std::optional<TypeMismatch> checkOrderable(std::string_view function, const DataType& type);

}  // namespace cerium
