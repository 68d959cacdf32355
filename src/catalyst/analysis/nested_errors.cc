#include "catalyst/analysis/nested_errors.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

#include "types/quoting.h"

namespace cerium::errors {
namespace {

Error refuseNested(std::string condition, std::string message, Error::Parameters parameters = {}) {
  return {ErrorKind::kAnalysis, std::move(condition), std::move(message), std::move(parameters)};
}

std::string inQuotes(const Expression& expression) { return '"' + expression.sql() + '"'; }

}  // namespace

Error fieldNotFound(std::string_view name, const Schema& fields) {
  const auto quoteField = [](const StructField& field) { return quoteIdentifier(field.name); };
  const std::string known =
      fmt::to_string(fmt::join(std::views::transform(fields, quoteField), ", "));
  return refuseNested(
      "FIELD_NOT_FOUND",
      fmt::format("The struct has no field {}. Its fields are: {}.", quoteIdentifier(name), known),
      {{"fieldName", quoteIdentifier(name)}, {"fields", known}});
}

Error ambiguousReferenceToFields(std::string_view name, size_t count) {
  return refuseNested(
      "AMBIGUOUS_REFERENCE_TO_FIELDS",
      fmt::format("The struct has {} fields named {}.", count, quoteIdentifier(name)),
      {{"field", quoteIdentifier(name)}, {"count", fmt::to_string(count)}});
}

Error invalidExtractFieldType(const Expression& extraction) {
  return refuseNested("INVALID_EXTRACT_FIELD_TYPE",
                      fmt::format("A struct's field is named by a string literal, and {} is none.",
                                  inQuotes(extraction)),
                      {{"extraction", inQuotes(extraction)}});
}

Error invalidExtractBaseFieldType(const Expression& base) {
  const std::string type = quoteType(base.dataType());
  return refuseNested(
      "INVALID_EXTRACT_BASE_FIELD_TYPE",
      fmt::format("Only a struct, an array or a map has parts to extract, and {} has the type {}.",
                  inQuotes(base), type),
      {{"base", inQuotes(base)}, {"other", type}});
}

Error misplacedLambda() {
  return refuseNested(
      "INVALID_LAMBDA_FUNCTION_CALL.NON_HIGHER_ORDER_FUNCTION",
      "A lambda can only be an argument of a higher-order function, such as `transform`.");
}

Error lambdaForValue(std::string_view function) {
  return refuseNested("INVALID_LAMBDA_FUNCTION_CALL.PARAMETER_DOES_NOT_ACCEPT_LAMBDA_FUNCTION",
                      fmt::format("`{}` takes its values first, and then its lambda.", function));
}

Error lambdaArityMismatch(size_t expected, size_t given) {
  return refuseNested(
      "INVALID_LAMBDA_FUNCTION_CALL.NUM_ARGS_MISMATCH",
      fmt::format("The number of the lambda's parameters must be {}, and is {}.", expected, given),
      {{"expectedNumArgs", fmt::to_string(expected)}, {"actualNumArgs", fmt::to_string(given)}});
}

Error duplicateLambdaParameter(std::string_view name) {
  return refuseNested("INVALID_LAMBDA_FUNCTION_CALL.DUPLICATE_ARG_NAMES",
                      fmt::format("The lambda has two parameters named {}.", quoteIdentifier(name)),
                      {{"args", quoteIdentifier(name)}});
}

Error aggregateOverLambdaVariable(const Expression& call, std::string_view name) {
  return refuseNested("UNSUPPORTED_EXPR_FOR_OPERATOR",
                      fmt::format("An aggregate function cannot read the lambda's parameter {}. "
                                  "`aggregate` combines the elements of an array.",
                                  quoteIdentifier(name)),
                      {{"invalidExprSqls", inQuotes(call)}})
      .at(call.origin());
}

Error notGenerator(const NameParts& name) {
  const std::string function = quoteIdentifier(quoteNameParts(name));
  return refuseNested("UNSUPPORTED_GENERATOR.NOT_GENERATOR",
                      fmt::format("A lateral view needs a generator, and {} is none.", function),
                      {{"functionName", function}});
}

Error generatorNotFound(const NameParts& name) {
  const std::string function = quoteIdentifier(quoteNameParts(name));
  return refuseNested("ROUTINE_NOT_FOUND", fmt::format("There is no generator named {}.", function),
                      {{"routineName", function}});
}

Error nestedGenerator(const Expression& enclosing) {
  return refuseNested("UNSUPPORTED_GENERATOR.NESTED_IN_EXPRESSIONS",
                      fmt::format("A generator cannot be part of an expression, as it is of {}.",
                                  inQuotes(enclosing)),
                      {{"expression", inQuotes(enclosing)}})
      .at(enclosing.origin());
}

Error generatorOutsideSelect(const Expression& expression, std::string_view operatorName) {
  return refuseNested(
             "UNSUPPORTED_GENERATOR.OUTSIDE_SELECT",
             fmt::format("A generator belongs in a select list or in FROM, and {} is in a {}.",
                         inQuotes(expression), operatorName),
             {{"plan", std::string(operatorName)}})
      .at(expression.origin());
}

Error generatorInGroupBy(const Expression& key) {
  return refuseNested("UNSUPPORTED_EXPR_FOR_OPERATOR",
                      fmt::format("GROUP BY cannot hold a generator, as {} does.", inQuotes(key)),
                      {{"invalidExprSqls", inQuotes(key)}})
      .at(key.origin());
}

Error severalGeneratorsInAggregate(size_t count) {
  return refuseNested(
      "UNSUPPORTED_GENERATOR.MULTI_GENERATOR",
      fmt::format("A select list that aggregates can have one generator, and has {}.", count),
      {{"num", fmt::to_string(count)}});
}

Error generatorAliasMismatch(const std::vector<std::string>& names, size_t numColumns) {
  const std::string given = fmt::to_string(fmt::join(names, ", "));
  return refuseNested(
      "UDTF_ALIAS_NUMBER_MISMATCH",
      fmt::format("The generator needs a name for each of its {} columns, and is given: {}.",
                  numColumns, given),
      {{"aliasesSize", fmt::to_string(numColumns)}, {"aliasesNames", given}});
}

Error tableFunctionAliasMismatch(size_t numAliases, size_t numColumns) {
  return refuseNested(
      "NUM_TABLE_VALUE_ALIASES_MISMATCH",
      fmt::format("The function's table has {} columns, and its alias names {}.", numColumns,
                  numAliases),
      {{"aliasesNum", fmt::to_string(numAliases)}, {"outColsNum", fmt::to_string(numColumns)}});
}

Error multiAliasWithoutGenerator(const Expression& value, const std::vector<std::string>& names) {
  const std::string given = fmt::to_string(fmt::join(names, ", "));
  return refuseNested(
             "MULTI_ALIAS_WITHOUT_GENERATOR",
             fmt::format("Only a generator takes a list of names such as ({}), and {} is none.",
                         given, inQuotes(value)),
             {{"names", given}, {"expr", inQuotes(value)}})
      .at(value.origin());
}

}  // namespace cerium::errors
