#include "catalyst/expressions/lambda_function.h"

#include <absl/strings/match.h>
#include <fmt/format.h>

#include "catalyst/expressions/unresolved.h"

namespace cerium {
namespace {

bool isVariable(const Expression& expression, const std::string& name) {
  const auto* variable = expression.as<NamedLambdaVariable>();
  return variable != nullptr && variable->name == name;
}

ExprPtr replaceVariable(const ExprPtr& expression, const std::string& name, const ExprPtr& value) {
  if (!expression->mayContain<NamedLambdaVariable>()) return expression;
  if (isVariable(*expression, name)) return value;
  const auto* inner = expression->as<LambdaFunction>();
  const auto hides = [&](const ExprPtr& parameter) { return isVariable(*parameter, name); };
  if (inner != nullptr && std::ranges::any_of(inner->arguments, hides)) return expression;
  return expression->mapChildren(
      [&](const ExprPtr& child) { return replaceVariable(child, name, value); });
}

}  // namespace

std::string UnresolvedNamedLambdaVariable::format(Notation notation) const {
  return (notation == Notation::kPlan ? "lambda '" : "") + quoteNameParts(nameParts);
}

std::string NamedLambdaVariable::format(Notation notation) const {
  if (notation == Notation::kSql) return "namedlambdavariable()";
  return "lambda " + name;
}

bool LambdaFunction::bound() const {
  return std::ranges::all_of(arguments, [](const ExprPtr& each) { return each->resolved(); });
}

ExprPtr LambdaFunction::apply(const Expressions& values) const {
  ExprPtr body = function;
  for (size_t i = 0; i < arguments.size(); ++i) {
    body = replaceVariable(body, arguments[i]->to<NamedLambdaVariable>().name, values[i]);
  }
  return body;
}

/// A lambda is higher than those inside it, so their names differ.
ExprPtr LambdaFunction::withCanonicalNames() const {
  Expressions renamed;
  for (const ExprPtr& parameter : arguments) {
    renamed.push_back(make<NamedLambdaVariable>(fmt::format("#{}.{}", height(), renamed.size()),
                                                parameter->dataType()));
  }
  return make<LambdaFunction>(apply(renamed), renamed);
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
