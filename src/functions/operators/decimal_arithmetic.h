#pragma once

#include "functions/adapter/scalar_adapter.h"
#include "functions/operators.h"

namespace cerium {

/// Adds an operator's overloads for decimals.
void addDecimalOverloads(ScalarOverloads& function, ArithmeticOp op);
void addDecimalPmod(ScalarOverloads& function);

}  // namespace cerium
