#include "catalyst/analysis/nested_functions.h"

#include "catalyst/analysis/analysis_errors.h"
#include "catalyst/expressions/complex_type_creator.h"
#include "catalyst/expressions/evaluator.h"
#include "catalyst/expressions/generators.h"
#include "catalyst/expressions/unresolved.h"
#include "functions/function_errors.h"

namespace cerium::analysis {
namespace {

using NestedCall = ExpressionFunction::Call;

std::string constantFieldName(const Expression& name, const NestedCall& call) {
  const auto refuse = [&](std::string subclass, std::string_view fault) {
    return errors::dataTypeMismatch(
        *make<UnresolvedFunction>(NameParts{call.name}, call.arguments),
        {std::move(subclass), "The name of a field, " + name.sql() + ", " + std::string(fault)});
  };
  if (!name.foldable() || !name.dataType().isString()) {
    throw refuse("CREATE_NAMED_STRUCT_WITHOUT_FOLDABLE_STRING", "is not a constant string.");
  }
  const Value value = evaluateConstant(name);
  if (value.isNull()) throw refuse("UNEXPECTED_NULL", "is NULL.");
  return value.asBytes();
}

ExprPtr namedStruct(const NestedCall& call) {
  const Expressions& arguments = call.arguments;
  if (arguments.size() % 2 != 0) {
    throw errors::wrongNumberOfArguments(call.name, "even", arguments.size());
  }
  std::vector<std::string> names;
  Expressions values;
  for (size_t i = 0; i < arguments.size(); i += 2) {
    names.push_back(constantFieldName(*arguments[i], call));
    values.push_back(arguments[i + 1]);
  }
  return make<CreateNamedStruct>(std::move(names), std::move(values));
}

ExprPtr plainStruct(const NestedCall& call) { return make<CreateStruct>(call.arguments); }

ExprPtr callOfGenerator(const ExprPtr& generator, const NestedCall& call) {
  return make<GeneratorCall>(generator, call.name.ends_with("_outer"));
}

template <bool kPosition>
ExprPtr explodeCollection(const NestedCall& call) {
  return callOfGenerator(make<Explode>(call.arguments.front(), kPosition), call);
}

ExprPtr inlineStructs(const NestedCall& call) {
  return callOfGenerator(make<Inline>(call.arguments.front()), call);
}

ExprPtr stackValues(const NestedCall& call) {
  const Expressions values(call.arguments.begin() + 1, call.arguments.end());
  return callOfGenerator(make<Stack>(call.arguments.front(), values), call);
}

}  // namespace

std::vector<std::pair<std::string_view, ExpressionFunction>> nestedFunctions() {
  constexpr size_t kNoLimit = std::numeric_limits<size_t>::max();
  const auto ofCollection = [](decltype(ExpressionFunction::build) build, std::string_view name) {
    return ExpressionFunction{.minArguments = 1,
                              .maxArguments = 1,
                              .build = build,
                              .isGenerator = true,
                              .parameters = {name}};
  };
  return {
      {"named_struct", {0, kNoLimit, namedStruct}},
      {"struct", {0, kNoLimit, plainStruct}},
      {"explode", ofCollection(explodeCollection<false>, "collection")},
      {"explode_outer", ofCollection(explodeCollection<false>, "collection")},
      {"posexplode", ofCollection(explodeCollection<true>, "collection")},
      {"posexplode_outer", ofCollection(explodeCollection<true>, "collection")},
      {"inline", ofCollection(inlineStructs, "input")},
      {"inline_outer", ofCollection(inlineStructs, "input")},
      {"stack",
       {.minArguments = 2, .maxArguments = kNoLimit, .build = stackValues, .isGenerator = true}},
  };
}

bool isGeneratorFunction(const NameParts& name) {
  const ExpressionFunction* function = name.size() == 1 ? findExpressionFunction(name[0]) : nullptr;
  return function != nullptr && function->isGenerator;
}

}  // namespace cerium::analysis
