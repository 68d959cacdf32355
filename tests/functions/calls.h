#pragma once

// Calls functions as the evaluator would, for tests.

#include <fmt/format.h>

#include "functions/function_registry.h"
#include "types/decimal.h"
#include "vector/vector.h"

namespace cerium::testing {

inline Value decimal(std::string_view text) {
  const DecimalText parsed = DecimalText::parse(text).value();
  return Value::ofInteger(parsed.literalType(), parsed.toUnscaled(parsed.literalType()).value());
}

/// A call site with no constants.
inline CallSite siteOf(std::span<const VectorPtr> arguments, EvalMode mode) {
  CallSite site{.context = {mode}};
  for (const VectorPtr& argument : arguments) site.arguments.push_back({argument->type()});
  return site;
}

/// The text of what `compute` returns, or the condition that it raises.
template <class Compute>
std::string outcomeOf(Compute compute) {
  try {
    return compute().toString();
  } catch (const Error& error) {
    return error.condition();
  }
}

}  // namespace cerium::testing
