#pragma once

// The families of built-in functions. Each has a file of its own.

#include "functions/function_registry.h"

namespace cerium {

void registerComparisons(FunctionRegistry& registry);
void registerArithmetic(FunctionRegistry& registry);

void registerCountFunctions(FunctionRegistry& registry);
void registerSumFunctions(FunctionRegistry& registry);
void registerPickFunctions(FunctionRegistry& registry);
void registerStatisticalFunctions(FunctionRegistry& registry);

}  // namespace cerium
