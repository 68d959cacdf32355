#include "catalyst/estimation/generate_estimation.h"

#include "catalyst/estimation/column_estimation.h"
#include "catalyst/expressions/function_call.h"
#include "catalyst/expressions/generators.h"
#include "catalyst/expressions/literal.h"

namespace cerium {
namespace {

/// Footers say nothing of the lengths of lists.
constexpr double kAssumedRowsGenerated = 4;

double rowsGeneratedForEach(const Expression& generator) {
  if (const auto* stack = generator.as<Stack>())
    return static_cast<double>(stack->numRows().value());
  if (!generator.is<CollectionGenerator>()) return kAssumedRowsGenerated;
  const Expression& collection = *generator.children().front();
  const auto width = static_cast<double>(collection.dataType().fields().size());
  if (const auto* constant = collection.as<Literal>()) {
    const Value& value = constant->value;
    return value.isNull() ? 0 : static_cast<double>(value.asNested().size()) / width;
  }
  if (asCallOf(collection, "array") || asCallOf(collection, "map")) {
    return static_cast<double>(collection.children().size()) / width;
  }
  return kAssumedRowsGenerated;
}

}  // namespace

Statistics estimateGenerate(const Generate& generate, Statistics input) {
  const double factor = std::max(rowsGeneratedForEach(*generate.generator), 1.0);
  const bool isSameForAllRows = generate.generator->references().empty();
  input.rowCount *= factor;
  for (const AttributePtr& column : generate.generatorOutput) {
    input.attributeStats.emplace(column->exprId,
                                 withDistinctCount(isSameForAllRows ? factor : input.rowCount));
  }
  return input;
}

}  // namespace cerium
