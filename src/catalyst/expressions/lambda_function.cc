#include "catalyst/expressions/lambda_function.h"

#include <absl/strings/match.h>
#include <fmt/format.h>

#include "catalyst/expressions/unresolved.h"

namespace cerium {

std::string UnresolvedNamedLambdaVariable::format(Notation notation) const {
  return (notation == Notation::kPlan ? "lambda '" : "") + quoteNameParts(nameParts);
}

std::string NamedLambdaVariable::format(Notation notation) const {
  if (notation == Notation::kSql) return "namedlambdavariable()";
  return fmt::format("lambda {}#{}", name, number);
}

bool LambdaFunction::bound() const {
  return std::ranges::all_of(arguments, [](const ExprPtr& each) { return each->resolved(); });
}

std::string LambdaFunction::format(Notation notation) const {
  return fmt::format("lambdafunction({}, {}{})", function->format(notation),
                     formatAll(arguments, notation), notation == Notation::kPlan ? ", false" : "");
}

ExprPtr makeLambdaFunction(const ExprPtr& function, const std::vector<std::string>& parameters) {
  const ExprPtr body = function->transformUp([&](const UnresolvedAttribute& name) -> Rewrite {
    const bool mayBeParameter = std::ranges::any_of(parameters, [&](const std::string& parameter) {
      return absl::EqualsIgnoreCase(parameter, name.nameParts.front());
    });
    if (!mayBeParameter) return kNoChange;
    return make<UnresolvedNamedLambdaVariable>(name.nameParts);
  });
  Expressions variables;
  for (const std::string& name : parameters) {
    variables.push_back(make<UnresolvedNamedLambdaVariable>(NameParts{name}));
  }
  return make<LambdaFunction>(body, std::move(variables));
}

}  // namespace cerium
