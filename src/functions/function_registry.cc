#include "functions/function_registry.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "functions/families.h"

namespace cerium {
namespace {

constexpr std::array kFamilies{
    registerComparisons,
    registerArithmetic,
    registerSignFunctions,
    registerRoundingFunctions,
    registerMathFunctions,
    registerBitwiseFunctions,
    registerStringFunctions,
    registerSearchFunctions,
    registerRegexpFunctions,
    registerDatetimeFunctions,
    registerDatetimeArithmeticFunctions,
    registerTimeWindowFunctions,
    registerExtractFunctions,
    registerHashFunctions,
    registerPartitionFunctions,
    registerMiscFunctions,
    registerArrayFunctions,
    registerArraySetFunctions,
    registerMapFunctions,
    registerCollectionFunctions,
    registerSequenceFunctions,
    registerCountFunctions,
    registerSumFunctions,
    registerPickFunctions,
    registerStatisticalFunctions,
    registerBivariateFunctions,
    registerBitAggregates,
    registerCollectFunctions,
};

template <class Kind>
std::shared_ptr<const Kind> findBuiltin(std::string_view name) {
  auto function = std::dynamic_pointer_cast<const Kind>(FunctionRegistry::builtin().find(name));
  if (!function) throw errors::internal(fmt::format("The function {} is not built in", name));
  return function;
}

}  // namespace

const FunctionRegistry& FunctionRegistry::builtin() {
  static const FunctionRegistry kBuiltin = [] {
    FunctionRegistry registry;
    for (const auto registerFamily : kFamilies) registerFamily(registry);
    return registry;
  }();
  return kBuiltin;
}

void FunctionRegistry::add(FunctionPtr function) {
  const std::string& name = function->name();
  functions_[name] = std::move(function);
}

FunctionPtr FunctionRegistry::find(std::string_view name) const {
  const auto found = functions_.find(absl::AsciiStrToLower(name));
  return found == functions_.end() ? nullptr : found->second;
}

std::vector<std::string> FunctionRegistry::names() const {
  std::vector<std::string> names;
  for (const auto& [name, function] : functions_) {
    if (!name.starts_with('$')) names.push_back(name);  // Only rules can call these.
  }
  std::ranges::sort(names);
  return names;
}

ScalarFunctionPtr builtinScalar(std::string_view name) { return findBuiltin<ScalarFunction>(name); }

AggregateFunctionPtr builtinAggregate(std::string_view name) {
  return findBuiltin<AggregateFunction>(name);
}

}  // namespace cerium
