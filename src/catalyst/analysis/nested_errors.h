#pragma once

// What analysis refuses about nested values, lambdas and generators.

#include "catalyst/expressions/named_expressions.h"

namespace cerium::errors {

// Fields and subscripts
Error fieldNotFound(std::string_view name, const Schema& fields);
Error ambiguousReferenceToFields(std::string_view name, size_t count);
Error invalidExtractFieldType(const Expression& extraction);
Error invalidExtractBaseFieldType(const Expression& base);

// Lambdas
Error misplacedLambda();
Error lambdaForValue(std::string_view function);
Error lambdaArityMismatch(size_t expected, size_t given);
Error duplicateLambdaParameter(std::string_view name);
Error aggregateOverLambdaVariable(const Expression& call, std::string_view name);

// Generators
Error notGenerator(const NameParts& name);
Error generatorNotFound(const NameParts& name);
Error nestedGenerator(const Expression& enclosing);
Error generatorOutsideSelect(const Expression& expression, std::string_view operatorName);
Error generatorInGroupBy(const Expression& key);
Error severalGeneratorsInAggregate(size_t count);
Error generatorAliasMismatch(const std::vector<std::string>& names, size_t numColumns);
Error tableFunctionAliasMismatch(size_t numAliases, size_t numColumns);
Error multiAliasWithoutGenerator(const Expression& value, const std::vector<std::string>& names);

}  // namespace cerium::errors
