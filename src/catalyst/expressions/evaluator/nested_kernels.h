#pragma once

// The kernels of the expressions that build nested values, take them apart, or apply lambdas.

#include "catalyst/expressions/higher_order_functions.h"

namespace cerium::evaluator {

/// For a constructor of a struct or an extractor, over its children. Null for anything else.
std::unique_ptr<ScalarKernel> makeComplexTypeKernel(const Expression& expression);

/// The columns that a higher-order function reads outside its first argument.
Attributes capturedColumns(const HigherOrderFunction& call);
/// Its arguments are the call's first, and then the captured columns.
std::unique_ptr<ScalarKernel> makeHigherOrderKernel(const HigherOrderFunction& call);

}  // namespace cerium::evaluator
