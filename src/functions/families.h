#pragma once

// The families of built-in functions. Each has a file of its own.

#include "functions/function_registry.h"

namespace cerium {

void registerComparisons(FunctionRegistry& registry);
void registerArithmetic(FunctionRegistry& registry);

void registerSignFunctions(FunctionRegistry& registry);
void registerRoundingFunctions(FunctionRegistry& registry);
void registerMathFunctions(FunctionRegistry& registry);
void registerBitwiseFunctions(FunctionRegistry& registry);
void registerStringFunctions(FunctionRegistry& registry);
void registerSearchFunctions(FunctionRegistry& registry);
void registerRegexpFunctions(FunctionRegistry& registry);
void registerDatetimeFunctions(FunctionRegistry& registry);
void registerDatetimeArithmeticFunctions(FunctionRegistry& registry);
void registerTimeWindowFunctions(FunctionRegistry& registry);
void registerExtractFunctions(FunctionRegistry& registry);
void registerHashFunctions(FunctionRegistry& registry);
void registerPartitionFunctions(FunctionRegistry& registry);
void registerMiscFunctions(FunctionRegistry& registry);

void registerArrayFunctions(FunctionRegistry& registry);
void registerArraySetFunctions(FunctionRegistry& registry);
void registerMapFunctions(FunctionRegistry& registry);
void registerCollectionFunctions(FunctionRegistry& registry);
void registerSequenceFunctions(FunctionRegistry& registry);

void registerCountFunctions(FunctionRegistry& registry);
void registerSumFunctions(FunctionRegistry& registry);
void registerPickFunctions(FunctionRegistry& registry);
void registerStatisticalFunctions(FunctionRegistry& registry);
void registerBivariateFunctions(FunctionRegistry& registry);
void registerBitAggregates(FunctionRegistry& registry);
void registerCollectFunctions(FunctionRegistry& registry);

}  // namespace cerium
