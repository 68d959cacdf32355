#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <random>

#include "catalyst/analysis/resolve_hints.h"
#include "catalyst/expressions/function_call.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/unresolved.h"

namespace cerium {
namespace errors {
namespace {

Error unfoldableSeed(std::string_view function, const Expression& seed) {
  return {ErrorKind::kAnalysis, "SEED_EXPRESSION_IS_UNFOLDABLE",
          fmt::format("The seed of {} must be a constant, and {} is not.", function, seed.sql())};
}

}  // namespace
}  // namespace errors

namespace analysis {

/// Gives each `rand()` and `randn()` a seed of its own, which its column's name does not show. A
/// part of the plan that is computed again then draws the same numbers.
Rule resolveRandomSeed(const AnalysisContext& context) {
  return Rule::bottomUp("ResolveRandomSeed", [&](const UnresolvedFunction& function) -> Rewrite {
    const std::string name = absl::AsciiStrToLower(function.nameParts.back());
    if (name != "rand" && name != "random" && name != "randn") return kNoChange;
    const Expressions& arguments = function.arguments;
    if (arguments.size() == 1 && !arguments.front()->foldable()) {
      throw errors::unfoldableSeed(name, *arguments.front());
    }
    // ResolveFunctions refuses DISTINCT and FILTER.
    if (!arguments.empty() || function.isDistinct || function.filter) return kNoChange;
    std::random_device device;
    const int64_t seed = std::uniform_int_distribution<int64_t>()(device);
    return call(name == "randn" ? "$randn" : "$rand", {literal(Value::ofLong(seed))},
                context.evalContext);
  });
}

}  // namespace analysis
}  // namespace cerium
